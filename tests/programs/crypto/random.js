const crypto = require('crypto');
const attempt = require('./_attempt');

const isFilled = (bytes) => bytes.some((byte) => byte !== 0);
console.log(new Set(Array.from({ length: 300 }, () => crypto.randomBytes(16).toString('hex'))).size);
const uuids = new Set(Array.from({ length: 300 }, () => crypto.randomUUID()));
console.log(uuids.size, [...uuids].every((id) => /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(id)));
for (const size of [0, 2.5, -1, NaN, '1', 2 ** 31]) attempt(() => crypto.randomBytes(size).length);
const words = crypto.randomFillSync(new Uint32Array(8), 2, 4);
console.log(isFilled(words.slice(0, 2)), isFilled(words.slice(2, 6)), isFilled(words.slice(6)));
for (const args of [['text'], [words, 9], [words, 4, 5], [words, '1']]) attempt(() => crypto.randomFillSync(...args));
for (const args of [[1], [-5, -4], [0], [3, 2], [1.5], [2 ** 48], [-1, 2 ** 48], [1, 2, 3], []]) attempt(() => crypto.randomInt(...args) * 0);
for (const array of [new BigInt64Array(4), new Float32Array(1), new Uint8Array(65537), []]) attempt(() => crypto.getRandomValues(array) === array);
attempt(() => crypto.randomUUID({ disableEntropyCache: 1 }));
attempt(() => crypto.randomBytes(1, 1));
attempt(() => crypto.randomFill(words));

console.log([...new Set(Array.from({ length: 1022 }, () => crypto.randomInt(-2, 3)))].sort());
// That has used up Node's stock of random integers, so the first of these needs the pool and the second only a tick.
crypto.randomInt(1, (error, number) => {
  console.log('from the pool', error, number);
  crypto.randomInt(1, () => console.log('from the stock'));
  process.nextTick(() => console.log('later tick'));
  crypto.randomFill(Buffer.alloc(32), 16, (error, bytes) => {
    console.log(error, isFilled(bytes.subarray(0, 16)), isFilled(bytes.subarray(16)));
    crypto.randomBytes(32, (error, bytes) => console.log(error, bytes.length, isFilled(bytes)));
  });
});
process.nextTick(() => console.log('tick'));
crypto.randomBytes(0, (error, bytes) => console.log('at once', error, bytes));
console.log('end of script');
