const { below, oneOf, attempt } = require('../_generate');

const names = Object.keys(Buffer.prototype).filter((name) => /^(read|write)/.test(name));
const numbers = [0, 1, -1, 127, 128, -129, 255.5, -0.5, 65535, 2 ** 31, -(2 ** 31), 2 ** 32, 2 ** 47, 1e20, NaN, '7'];
const bigints = [0n, -1n, 2n ** 63n - 1n, 2n ** 63n, -(2n ** 63n), 2n ** 64n - 1n, 2n ** 64n, 5];

for (const name of names.sort()) {
  for (let round = 0; round < 25; round++) {
    // Either the place or the value may be wrong, but not both.
    const variesPlace = round % 2;
    const buffer = Buffer.from(Array.from({ length: variesPlace ? oneOf([3, 9, 9]) : 9 }, () => below(256)));
    const args = [variesPlace ? oneOf([0, 1, 7, undefined, -1, 0.5, '0']) : below(2), oneOf([1, 2, 3, 4, 5, 6, 7, undefined])];
    const values = name.includes('Big') ? bigints : numbers;
    if (name.startsWith('write')) args.unshift(variesPlace ? values[0] : oneOf(values));
    attempt(`${name}(${args})`, () => [buffer[name](...args), buffer]);
  }
}
