const { inspect } = require('util');
const { below, oneOf, listOf, attempt } = require('../_generate');

const bytes = () => Buffer.from(listOf(8, () => 97 + below(3)));
const place = () => oneOf([undefined, undefined, 0, 0, 1, 1, 2, 3, 5, 9, -1, -20, 1.5, NaN, Infinity, null, '1']);
const encoding = () => oneOf([undefined, undefined, 'utf8', 'latin1', 'hex', 'nope']);
const content = () => oneOf([bytes(), 'a', 'ab', '', '62', 'é', 98, 354, null, true]);

const signatures = {
  toString: [encoding, place, place],
  slice: [place, place],
  subarray: [place, place],
  copy: [bytes, place, place, place],
  compare: [bytes, place, place, place, place],
  equals: [content],
  indexOf: [content, place, encoding],
  lastIndexOf: [content, place, encoding],
  includes: [content, place],
  fill: [content, place, place, encoding],
  write: [content, place, place, encoding],
  swap16: [],
  swap32: [],
  swap64: [],
  toJSON: [],
};

for (const [name, makers] of Object.entries(signatures)) {
  for (let round = 0; round < 10 + 60 * makers.length; round++) {
    const buffer = bytes();
    const args = makers.slice(0, 1 + below(makers.length + 1)).map((make) => make());
    const line = (value) => inspect(value, { breakLength: Infinity, compact: true });
    attempt(line([buffer, name, ...args]), () => line([buffer[name](...args), buffer, args[0]]));
  }
}
