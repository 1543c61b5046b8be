const fs = require('fs');
const fsp = require('fs/promises');
const { Readable } = require('stream');
const { at, attempt, show } = require('./_scratch');

(async () => {
  let file = await fsp.open(at('a'), 'w+');
  file.on('close', () => show('close event', file.fd > 2));
  for (const action of [
    () => file.write('one '),
    () => file.write(Buffer.from('.two '), { offset: 1 }),
    () => file.writev([Buffer.from('three')]),
    () => file.appendFile('!'),
    () => file.read(Buffer.alloc(3), 0, 3, 4),
    () => file.read({ buffer: Buffer.alloc(2), position: 0 }),
    () => file.readv([Buffer.alloc(1), Buffer.alloc(1)], 1),
    () => file.readFile('utf8'),
    () => file.truncate(7),
    () => file.stat().then(({ size }) => size),
    () => Promise.all([file.sync(), file.datasync(), file.chmod(0o600), file.utimes(1, 2)]),
    () => fsp.writeFile(file, ['a', Buffer.from('b')]),
    () => fsp.writeFile(at('b'), Readable.from(['from ', 'a stream'])),
    () => fsp.readFile(at('b'), 'utf8'),
    () => fsp.readFile(3),
  ]) {
    await attempt(action);
  }

  // Closing waits for what is under way.
  const order = [];
  await Promise.all([file.stat().then(() => order.push('stat')), file.close().then(() => order.push('close'))]);
  show('order', order, file.fd);
  await attempt(() => file.stat());
  await attempt(() => file.close());

  // What needs no trip settles after a few turns.
  file = await fsp.open(at('a'));
  let turn = 0;
  const settled = Object.entries({
    wrong: fsp.stat(42),
    append: fsp.appendFile(42, ''),
    aborted: fsp.readFile(at('a'), { signal: AbortSignal.abort() }),
    nothing: file.read(Buffer.alloc(1), 0, 0),
    empty: file.writev([]),
    range: file.truncate('x'),
  }).map(([name, promise]) => promise.then(...Array(2).fill(() => show(name, turn))));
  for (; turn < 9; turn++) await null;
  await Promise.all(settled);

  const chunks = [];
  for await (const chunk of file.createReadStream({ highWaterMark: 5, encoding: 'latin1' })) chunks.push(chunk);
  show('chunks', chunks);

  file = await fsp.open(at('c'), 'w');
  const out = file.createWriteStream();
  out.write('a');
  out.end('b').on('close', () => show('written', fs.readFileSync(at('c'), 'utf8'), file.fd));
})();
