// Counts trips to the pool: on one thread, a chain of other jobs advances once for each. The syntax is Node 10's.
process.env.UV_THREADPOOL_SIZE = '1';
const fs = require('fs');
const zlib = require('zlib');
const { pipeline, Readable, Writable } = require('stream');

let trips = 0;
const log = (...values) => console.log(trips, ...values);
const watch = (stream) => {
  for (const event of ['finish', 'end', 'close']) stream.on(event, () => log(event));
  return stream.on('error', (error) => log('error', error.code, error.message));
};
const sizes = (stream) => watch(stream).on('data', (chunk) => log('data', chunk.length));
const zeros = zlib.gzipSync(Buffer.alloc(200000));

const cases = [
  () => zlib.gzip('hello', (error, result) => log(error, result.length)),
  () => zlib.gunzip(zlib.gzipSync(Buffer.alloc(32768)), (error, result) => log(error, result.length)),
  () => zlib.brotliCompress('hello', (error, result) => log(error, result.length)),
  () => zlib.inflate('not compressed', (error) => log(error.code)),
  () => zlib.gunzip(zeros.slice(0, 40), (error) => log(error.code)),
  () => zlib.gunzip(zeros, { maxOutputLength: 20000 }, (error) => log(error && error.code)),
  () => sizes(zlib.createInflate()).end(Buffer.concat([zlib.deflateSync('abc'), Buffer.from('garbage')])),
  () => {
    const gzip = sizes(zlib.createGzip());
    gzip.write('one', () => log('written'));
    gzip.flush(() => log('flushed'));
    gzip.write('two');
    gzip.end('three', () => log('ended'));
    gzip.flush(() => log('flushed late'));
  },
  () => {
    const deflate = sizes(zlib.createDeflate());
    deflate.write('aaaaaaaaaaaaaaaa');
    deflate.params(0, 0, () => deflate.end('bbbbbbbbbbbbbbbb'));
  },
  () => {
    const gzip = sizes(zlib.createGzip());
    gzip.write('one', () => log('written'));
    gzip.close(() => log('closed'));
  },
  // Nothing reads, so newer releases stop at the high-water mark.
  () => {
    const gunzip = watch(zlib.createGunzip());
    gunzip.end(zeros);
    return () => log('buffered', gunzip.readableLength);
  },
  () => {
    const sink = new Writable({ write: (chunk, encoding, done) => (log(`sink ${chunk}`), done()) });
    const source = Readable.from(['a', 'b'], { objectMode: false });
    pipeline(source, zlib.createBrotliCompress(), zlib.createBrotliDecompress(), sink, (error) => log('pipeline', error));
  },
];

function count(after) {
  fs.access(__filename, () => {
    if (++trips < 16) return count(after);
    if (typeof after === 'function') after();
    setImmediate(next);
  });
}

function next() {
  trips = 0;
  console.log('case', cases.length);
  if (cases.length > 0) count(cases.shift()());
}
next();
