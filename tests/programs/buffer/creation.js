const buffer = require('buffer');
const { attemptEach } = require('../_generate');

const memory = Uint8Array.of(1, 2, 3, 4).buffer;
process.on('warning', (warning) => console.log(warning.code));

attemptEach(
  () => [Buffer === buffer.Buffer, Buffer.name, Buffer.poolSize, buffer.kMaxLength, buffer.constants],
  () => [Buffer.from([1, 256, -1, '2', 'x']), Buffer.from(new Uint16Array([258])), Buffer.from({ length: 2 })],
  () => [Buffer.from(memory), Buffer.from(memory, 1, 2), Buffer.from(memory, 4), Buffer.from(memory).buffer === memory],
  () => [Buffer.from(new String('a')), Buffer.from({ [Symbol.toPrimitive]: () => 'b' }), Buffer.of(1, 2)],
  () => Buffer.from(JSON.parse(JSON.stringify(Buffer.from('json')))),
  () => Buffer.from(memory, 5),
  () => Buffer.from(memory, 1, 4),
  () => Buffer.from(1),
  () => Buffer.from(),
  () => Buffer.from({}),
  () => [Buffer.alloc(5, 'ab'), Buffer.alloc(3, 'aGk=', 'base64'), Buffer.alloc(2.5), Buffer.alloc(0)],
  () => [Buffer.allocUnsafe(3).length, Buffer.allocUnsafe(3).buffer.byteLength, Buffer.allocUnsafeSlow(3).buffer.byteLength],
  () => Buffer.alloc(-1),
  () => Buffer.alloc('1'),
  () => Buffer.alloc(NaN),
  () => Buffer.alloc(2, 'zz', 'hex'),
  () => [0, 3, 6, undefined].map((length) => Buffer.concat([Buffer.from('ab'), Uint8Array.of(1, 2)], length)),
  () => Buffer.concat('ab'),
  () => Buffer.concat([Buffer.alloc(1), 'b']),
  () => Buffer.concat([Buffer.alloc(1)], -1),
  () => Buffer.copyBytesFrom(Uint16Array.of(1, 2, 3), 1, 1),
  () => [Buffer.from('b'), Buffer.from('ab'), Buffer.from('a')].sort(Buffer.compare),
  () => Buffer.compare('a', 'b'),
  () => ['utf8', 'HEX', '', 'utf16', undefined].map(Buffer.isEncoding),
  () => [Buffer.isBuffer(Buffer.alloc(1).subarray()), Buffer.isBuffer(new Uint8Array(1)), Buffer.alloc(1) instanceof Buffer],
  () => Buffer.byteLength(1),
  () => [Buffer.from('abc').map((byte) => byte + 1), Buffer.from('abc').filter((byte) => byte > 97), [...Buffer.from('ab')]],
  () => [Buffer.alloc(50), Buffer.alloc(51), { nested: Buffer.alloc(99) }, Object.assign(Buffer.alloc(1), { note: 'x' })],
  () => [`${Buffer.from('text')}`, Buffer.from('a') + Buffer.from('b'), Object.prototype.toString.call(Buffer.alloc(0))],
  () => [Buffer.from('abab', 'ucs2').indexOf('b', 0, 'ucs2'), Buffer.from('\u6100\u0100', 'ucs2').indexOf('a', 'ucs2')],
  () => [new Buffer('old'), Buffer(2)],
);
