const crypto = require('crypto');
const { promisify } = require('util');
const attempt = require('./_attempt');

const never = () => console.log('never');
for (const digest of ['sha1', 'SHA256', 'sha512', 'md5', 'sha3-256', 'nothing', undefined])
  attempt(() => crypto.pbkdf2Sync('密码', Buffer.from('salt'), 10, 40, digest).toString('hex'));
for (const [rounds, size] of [[0, 1], [1.5, 1], ['1', 1], [1, -1], [2 ** 31, 1]])
  attempt(() => crypto.pbkdf2Sync('', '', rounds, size, 'sha1'));
// These must not share a cached result.
for (const [password, salt] of [['ab', 'c'], ['b', 'ca'], ['a', 'bc']]) attempt(() => crypto.pbkdf2Sync(password, salt, 2, 8, 'sha1'));
attempt(() => crypto.pbkdf2(1, 's', 1, 1, 'sha1', never));
attempt(() => crypto.pbkdf2('p', 's', 1, 1, never));
attempt(() => crypto.pbkdf2('p', 's', 1, 1, 'nothing'));
attempt(() => crypto.pbkdf2('p', 's', 1, 1, 'nothing', never));
for (const options of [{ N: 16 }, { cost: 4, blockSize: 2, p: 3 }, { N: 3 }, { N: 2, cost: 2 }, { N: 2 ** 20 }, { r: -1 }, { maxmem: 1 }])
  attempt(() => crypto.scryptSync('p', new Uint16Array([1, 2]), 16, options));
attempt(() => crypto.scryptSync('p', 's', 0, { N: 2 }));
attempt(() => crypto.scrypt('p', 's', 1, {}));
for (const args of [['sha256', 'k', 's', 'i', 20], ['sha1', '', '', '', 4], ['sha1', 'k', '', '', 0], ['md5', 'k', '', '', 5000], ['x', 'k', '', '', 1], ['sha1', 1], ['sha1', '', 1]])
  attempt(() => crypto.hkdfSync(...args));

(async () => {
  console.log(await promisify(crypto.scrypt)('p', 's', 8, { N: 16 }));
  console.log(await promisify(crypto.hkdf)('sha512', 'k', 's', 'i', 8));
  const password = Buffer.from('copied at the call');
  const key = promisify(crypto.pbkdf2)(password, 's', 100, 8, 'sha256');
  password.fill(0);
  console.log(await key);

  // A key is computed only if the callback can reach it: each of these does.
  let done;
  const show = (...args) => done(args.at(-1));
  const callbacks = [
    (error, key) => done(key),
    (error, $) => done(`${$.toString('hex')}`),
    (error, 键) => done(键),
    (...args) => done(args[1]),
    (error, key = null) => done(key),
    (error, [first]) => done(first),
    (error, key) => done(eval('k' + 'ey')),
    function () { done(arguments[1]); },
    async function named(error, key) { done({ key }); },
    { method(error, key) { done(key); } }.method,
    show.bind(null),
    new Proxy(() => {}, { apply: (target, receiver, args) => done(args[1]) }),
  ];
  for (const callback of callbacks) {
    console.log(await new Promise((resolve) => {
      done = resolve;
      crypto.pbkdf2('p', 's', 1, 4, 'sha1', callback);
    }));
  }
})();
