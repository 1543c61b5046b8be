console.log(crypto, crypto.subtle, crypto instanceof Crypto, crypto === require('crypto').webcrypto);
console.log(crypto.randomUUID().length, crypto.getRandomValues(new Uint8Array(4)).length, typeof crypto.subtle.sign);

(async () => {
  const data = new TextEncoder().encode('abc');
  for (const args of [['SHA-1', data], [{ name: 'sha-512' }, data.buffer], ['MD5', data], ['SHA-256', 'text'], ['SHA-256']]) {
    await crypto.subtle.digest(...args).then(
      (sum) => console.log(sum.constructor.name, Buffer.from(sum).toString('hex')),
      (error) => console.log(error.name, error.code, error.message),
    );
  }
})();
