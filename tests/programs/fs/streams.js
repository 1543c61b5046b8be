const fs = require('fs');
const { pipeline } = require('stream/promises');
const { at, attempt, show } = require('./_scratch');

/** Resolves once the stream has been quiet since its last event. */
function watch(label, stream, last = 'close') {
  for (const name of ['open', 'ready', 'drain', 'finish', 'end', 'error', 'close']) {
    stream.on(name, (detail) => {
      show(`${label} ${name}`, name === 'error' ? detail.code : stream.pending);
      process.nextTick(show, `${label} tick after ${name}`);
    });
  }
  return new Promise((done) => stream.on(last, () => setImmediate(done)));
}

(async () => {
  const out = fs.createWriteStream(at('a'), { highWaterMark: 4 });
  for (const text of ['ab', 'cdef', 'ghij']) show('write', out.write(text, () => show('wrote', text)));
  out.once('drain', () => out.end('k'));
  await watch('out', out);
  show('counts', out.bytesWritten, out.path, out.fd, out instanceof fs.WriteStream);

  await watch('patch', fs.createWriteStream(at('a'), { flags: 'r+', start: 2, flush: true, encoding: 'hex' }).end('2d2d'));
  const part = fs.createReadStream(at('a'), { start: 1, end: 7, highWaterMark: 3, encoding: 'utf8' });
  await watch('part', part.on('data', (text) => show('data', text)));
  await watch('missing', fs.createReadStream(at('missing')));
  await watch('folder', fs.createReadStream(at('')).resume());
  await watch('early', fs.createReadStream(at('a')).destroy());
  await watch('signal', fs.createReadStream(at('a'), { signal: AbortSignal.abort() }), 'ready');
  const busy = fs.createWriteStream(at('b')).on('ready', () => setImmediate(() => {
    busy.write('x', (error) => show('cut', error?.code));
    busy.destroy();
  }));
  await watch('busy', busy);
  const fd = fs.openSync(at('a'));
  await watch('kept', fs.ReadStream(null, { fd, autoClose: false }).resume(), 'end');
  fs.closeSync(fd);

  fs.writeFileSync(at('large'), Buffer.alloc(300000, 'abc'));
  await pipeline(fs.createReadStream(at('large')), fs.createWriteStream(at('copy')));
  show('same', fs.readFileSync(at('copy')).equals(fs.readFileSync(at('large'))));
  await attempt(() => pipeline(fs.createReadStream(at('large')), fs.createWriteStream(at('missing/copy'))));
  attempt(() => fs.createReadStream(at('a'), { start: 5, end: 2 }));
  attempt(() => fs.createReadStream(42));
  attempt(() => fs.createWriteStream(null, { fd: 'one' }));
})();
