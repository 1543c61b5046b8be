const crypto = require('crypto');
const attempt = require('./_attempt');

const bytes = (size) => Buffer.alloc(size, size);
const through = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);
const text = 'sixteen bytes and some more: 你好';
console.log(crypto.getCiphers().includes('aes-256-gcm'));

for (const [name, key, iv] of [['aes-256-cbc', 32, 16], ['aes-128-ctr', 16, 16], ['aes-192-ecb', 24, 0], ['des-ede3-cbc', 24, 8], ['chacha20', 32, 16]]) {
  const secret = through(crypto.createCipheriv(name, bytes(key), iv ? bytes(iv) : null), text);
  console.log(secret.toString('hex'), `${through(crypto.createDecipheriv(name, bytes(key), bytes(iv)), secret)}`);
  attempt(() => through(crypto.createDecipheriv(name, Buffer.alloc(key), bytes(iv)), secret));
  attempt(() => through(crypto.createCipheriv(name, bytes(key), bytes(iv)).setAutoPadding(false), text).length);
}
for (const [name, iv, options] of [['aes-256-gcm', 12], ['aes-256-gcm', 16, { authTagLength: 12 }], ['chacha20-poly1305', 12]]) {
  const cipher = crypto.createCipheriv(name, bytes(32), bytes(iv), options).setAAD(bytes(3));
  attempt(() => cipher.getAuthTag());
  const secret = through(cipher, text);
  const tag = cipher.getAuthTag();
  console.log(secret.toString('hex'), tag);
  const decipher = () => crypto.createDecipheriv(name, bytes(32), bytes(iv), options).setAAD(bytes(3));
  for (const given of [tag, bytes(tag.length), bytes(5)]) attempt(() => `${through(decipher().setAuthTag(given), secret)}`);
  attempt(() => cipher.update('more'));
  attempt(() => cipher.final());
}
for (const args of [['nothing', bytes(1), null], ['aes-128-cbc', bytes(1), bytes(16)], ['aes-128-cbc', bytes(16), bytes(1)], ['aes-128-gcm', bytes(16), null], ['aes-128-cbc', bytes(16)], ['aes-128-cbc', 1], ['rc4', bytes(16), null]])
  attempt(() => crypto.createCipheriv(...args));
