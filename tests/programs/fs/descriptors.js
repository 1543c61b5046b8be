const fs = require('fs');
const { promisify } = require('util');
const { at, attempt, called, show } = require('./_scratch');

const fd = fs.openSync(at('文件 a.txt'), 'w+');
const text = () => fs.readFileSync(at('文件 a.txt'), 'latin1');
const buffer = Buffer.alloc(6, '.');
for (const action of [
  () => fs.writeSync(fd, 'héllo'),
  () => fs.writeSync(fd, '2021', 8, 'hex'),
  () => fs.writeSync(fd, Buffer.from('abcdef'), 2, 3),
  () => fs.writeSync(fd, new Uint16Array([0x4241]), { position: 0 }),
  () => fs.writevSync(fd, [Buffer.from('12'), Buffer.from('34')], 12),
  text,
  () => [fs.readSync(fd, buffer, 1, 3, 0), buffer],
  () => [fs.readSync(fd, buffer, { position: 13n }), buffer],
  () => [fs.readSync(fd, buffer), buffer],
  () => fs.readSync(fd, buffer, 0, 7, 0),
  () => fs.readSync(fd, buffer, -1, 1, 0),
  () => fs.readSync(fd, 'text'),
  () => fs.readSync(fd, Buffer.alloc(0), 0, 1),
  () => fs.writeSync(fd, 42),
  () => fs.writeSync(fd, buffer, 7),
  () => fs.writevSync(fd, ['a']),
  () => [fs.ftruncateSync(fd, 3), fs.fsyncSync(fd), fs.fdatasyncSync(fd), text()],
  () => [fs.fchmodSync(fd, '640'), fs.fstatSync(fd).mode.toString(8)],
  () => fs.openSync(at('文件 a.txt'), 'wx'),
  () => fs.openSync(at('a'), 'rw'),
  () => fs.openSync(at('a'), 'w', 'nine'),
  () => fs.openSync('a\0b'),
  () => fs.closeSync(9999),
  () => fs.fstatSync(-1),
  () => fs.fstatSync('1'),
  () => fs.writeSync(fs.openSync(__filename), 'x'),
  () => fs.readSync(fs.openSync(at('b'), 'a'), buffer),
  () => fs.stat(at('b')),
  () => fs.readFile(at('b'), 'utf8'),
  () => fs.writeFile(at('b'), 'text'),
  () => fs.writeFileSync(at('b'), {}),
  () => fs.readFileSync(at('b'), 'utf9'),
  () => [fs.writeFileSync('/dev/null', 'gone'), fs.readFileSync('/dev/null', 'utf8')],
]) {
  attempt(action);
}

(async () => {
  await called('write', fd, 'text', 0);
  await called('write', fd, Buffer.from('xyz'), 1, 1, 5);
  await called('writev', fd, [Buffer.from('a'), Buffer.from('b')], 6);
  await called('read', fd, Buffer.alloc(3), 0, 3, 1);
  await called('read', fd, { buffer: Buffer.alloc(2), position: 6 });
  await called('readv', fd, [Buffer.alloc(1), Buffer.alloc(9)], 0);
  await called('read', 9999, Buffer.alloc(1), 0, 1, 0);
  await called('ftruncate', fd);
  await called('writeFile', fd, 'whole');
  await called('readFile', fs.openSync(at('文件 a.txt')), 'latin1');
  await attempt(() => promisify(fs.write)(fd, 'abc', 0));
  await attempt(() => promisify(fs.read)(fd, Buffer.alloc(2), 0, 2, 0));
  await attempt(() => promisify(fs.exists)(at('b')));

  // A file outlives its name.
  fs.unlinkSync(at('文件 a.txt'));
  show('unlinked', fs.fstatSync(fd).nlink, fs.readSync(fd, buffer, 0, 3, 0));
  await called('close', fd);

  fs.writeSync(1, Buffer.from('..part..\n'), 2);
  await called('write', 1, 'from the pool\n');
  await called('writeFile', 1, 'whole\n');
})();
