// The module's members, its defaults and its errors.
const stream = require('stream');
const { Readable, Writable, Transform } = stream;

console.log(Object.keys(stream).sort().join(), Object.keys(require('stream/promises')), stream.promises === require('node:stream/promises'));
console.log(new Readable().readableHighWaterMark, new Writable({ objectMode: true }).writableHighWaterMark);
stream.setDefaultHighWaterMark(false, 10);
console.log(stream.getDefaultHighWaterMark(), new Transform().writableHighWaterMark);
console.log(new Transform().on('data', () => {}).on('close', () => {}).eventNames());

const sink = () => new Writable({ write: (chunk, encoding, done) => (console.log(chunk), done()) });
sink().write(new Uint16Array([1, 2]));
for (const misuse of [
  () => sink().write(1),
  () => sink().write(null),
  () => sink().write('x', 'utf9'),
  () => new Writable().write('x'),
  () => new Readable({ highWaterMark: -1 }),
  () => new Readable({ defaultEncoding: 'utf9' }),
  () => Readable.from(1),
  () => Readable.from([]).map(1),
  () => Readable.from([]).take(-1),
  () => stream.pipeline(sink(), () => {}),
  () => stream.pipeline(() => 1, sink(), () => {}),
  () => stream.pipeline(Readable.from([]), sink().destroy(), () => {}),
  () => stream.finished({}, () => {}),
  () => stream.Duplex.from(1),
  () => stream.addAbortSignal(1, sink()),
]) {
  try {
    misuse();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

(async () => {
  console.log(await require('stream/consumers').json(Readable.from(['{"a":', Buffer.from('"é"}')])));
  console.log(await Readable.from([1, 2]).flatMap((n) => [n, n]).toArray());
  for (const each of [sink(), Readable.from([1])]) console.log(await each[Symbol.asyncDispose](), each.errored.name);
})();
