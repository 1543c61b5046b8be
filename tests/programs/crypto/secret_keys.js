const crypto = require('crypto');

const key = crypto.createSecretKey('0123456789abcdef');
console.log(key instanceof crypto.KeyObject, `${key}`, key.type, key.symmetricKeySize, key.export());
console.log(key.equals(crypto.createSecretKey(key.export())), key.equals(crypto.createSecretKey('61', 'hex')));
console.log(crypto.createHmac('sha256', key).update('a').digest('hex'));
console.log(crypto.createCipheriv('aes-128-ecb', key, null).final('hex'));
console.log(Buffer.from(crypto.hkdfSync('sha256', key, 'salt', 'info', 8)));
for (const create of [crypto.createPrivateKey, crypto.createPublicKey]) {
  try {
    create(Buffer.from('a secret'));
  } catch ({ code, message }) {
    console.log(code, message);
  }
}

const { isDeepStrictEqual, types } = require('util');
console.log(types.isKeyObject(key), types.isKeyObject({}));
console.log(['0123456789abcdef', 'other'].map((text) => isDeepStrictEqual(key, crypto.createSecretKey(text))));
for (const misuse of [() => key.equals('a'), () => key.export('jwk'), () => crypto.createSecretKey(1)]) {
  try {
    misuse();
  } catch ({ code, message }) {
    console.log(code, message);
  }
}
