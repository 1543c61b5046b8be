// What each format makes of good and bad input. The syntax is Node 10's.
const zlib = require('zlib');
const { constants } = zlib;

const text = Array.from({ length: 9000 }, (_, n) => `line ${(n * n) % 977} 你好`).join('\n');
function show(label, run) {
  try {
    console.log(label, run());
  } catch (error) {
    console.log(label, error.code, error.errno, error.message);
  }
}

const pairs = { gzip: 'gunzip', deflate: 'inflate', deflateRaw: 'inflateRaw', brotliCompress: 'brotliDecompress' };
for (const [pack, unpack] of Object.entries(pairs)) {
  const [compress, expand] = [zlib[`${pack}Sync`], zlib[`${unpack}Sync`]];
  const packed = compress(text);
  show(pack, () => [compress('').toString('hex'), compress('hello').toString('hex'), String(expand(packed)) === text].join());
  show('cut short', () => expand(packed.slice(0, 50)).length);
  show('not compressed', () => expand(Buffer.from('not compressed at all')).length);
  show('with garbage', () => expand(Buffer.concat([packed, Buffer.from('garbage')])).length);
  show('small chunks', () => expand(packed, { chunkSize: 64 }).length);
  show('views', () => [new Uint16Array([1, 2]), new ArrayBuffer(3)].map((data) => expand(compress(data)).toString('hex')).join());
}

show('unzip', () => [zlib.gzipSync('one'), zlib.deflateSync('two')].map((data) => zlib.unzipSync(data)).join());
show('members', () => String(zlib.unzipSync(Buffer.concat([zlib.gzipSync('a'), zlib.gzipSync('b'), Buffer.alloc(4)]))));
show('stored', () => zlib.deflateSync('aaaaaaaa', { level: 0 }).toString('hex'));
show('partial', () => String(zlib.gunzipSync(zlib.gzipSync('hello').slice(0, -8), { finishFlush: constants.Z_SYNC_FLUSH })));
show('quality', () => zlib.brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } }).length > 9000);
show('info', () => (({ buffer, engine }) => [buffer.length, engine.bytesWritten, engine instanceof zlib.Gzip].join())(zlib.gzipSync('hello', { info: true })));
show('limit', () => zlib.gunzipSync(zlib.gzipSync(text), { maxOutputLength: 100 }).length);

const dictionary = Buffer.from('hello world');
const worded = zlib.deflateSync('hello world!', { dictionary });
for (const given of [dictionary, undefined, Buffer.from('other')]) show('dictionary', () => String(zlib.inflateSync(worded, { dictionary: given })));
show('raw dictionary', () => String(zlib.inflateRawSync(zlib.deflateRawSync('hello', { dictionary }), { dictionary })));

for (const options of [{ level: 10 }, { level: '1' }, { windowBits: 8 }, { chunkSize: 1 }, { memLevel: Infinity }, { flush: 9 }, { dictionary: 'x' }]) {
  show('options', () => zlib.gzipSync('x', options).length);
}
for (const params of [{ 99: 1 }, { 1: 'high' }, { 4: 7 }]) show('params', () => zlib.brotliCompressSync('x', { params }).length);
show('input', () => zlib.gzipSync(1));
show('callback', () => zlib.gzip('x'));
show('crc32', () => [zlib.crc32('hello'), zlib.crc32(Buffer.from('lo'), zlib.crc32('hel')), zlib.crc32('', 7)].join());
console.log(zlib.codes[-3], zlib.codes.Z_OK, zlib.Z_FINISH, constants.Z_MAX_CHUNK, zlib.createGzip() instanceof require('stream').Transform);
