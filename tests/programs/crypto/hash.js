const crypto = require('crypto');
const attempt = require('./_attempt');

console.log(crypto.getHashes().join());
for (const name of crypto.getHashes()) console.log(crypto.createHash(name).update('né').update(new Uint16Array([7])).digest('base64'));
for (const encoding of ['hex', 'base64url', 'latin1', 'buffer', 'nothing', undefined]) {
  attempt(() => crypto.createHash('md5').update('abcd', encoding).digest(encoding));
  attempt(() => crypto.hash('sha1', 'abcd', encoding));
}
const hash = crypto.createHash('sha256').update('a');
console.log(hash.copy().update('b').digest('hex'), hash.digest('hex'), hash instanceof crypto.Hash);
for (const method of ['digest', 'update', 'copy']) attempt(() => hash[method]('a'));
for (const name of ['nothing', 5]) {
  attempt(() => crypto.createHash(name));
  attempt(() => crypto.createHmac(name, 'k'));
  attempt(() => crypto.hash(name, ''));
}
for (const name of ['shake128', 'sha1']) {
  for (const outputLength of [0, 5, -1]) {
    attempt(() => crypto.createHash(name, { outputLength }).digest('hex'));
    attempt(() => crypto.hash(name, '', { outputLength }));
  }
}
attempt(() => crypto.createHash('sha1').update(5));
attempt(() => crypto.createHash('sha1').update('abc', 'hex'));
for (const key of ['', 'k'.repeat(200), new ArrayBuffer(3), null]) attempt(() => crypto.createHmac('sha256', key).update('m').digest('hex'));
const hmac = new crypto.Hmac('sha1', '6b', { encoding: 'hex' });
console.log(hmac.digest('hex'), hmac.digest());
for (const other of [Buffer.from('ab'), Buffer.from('ac'), Buffer.from('a'), 'ab']) attempt(() => crypto.timingSafeEqual(Buffer.from('ab'), other));
