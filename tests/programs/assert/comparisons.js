const assert = require('assert');
const { below, oneOf, listOf } = require('../_generate');

class Point {}
const symbol = Symbol('key');
const primitives = [0, -0, 1, '1', '', NaN, null, undefined, true, 1n, 'short', 'a longer text', 'a longer test', 'two\nlines'];

/** Returns a maker of values. Its values are alike, except where `stray` says so. */
function shape(depth) {
  const vary = (items) => {
    const usual = oneOf(items);
    return (stray) => (stray() ? oneOf(items) : usual);
  };
  const leaf = (items, make) => {
    const choose = vary(items);
    return (stray) => make(choose(stray));
  };
  if (depth === 0 || below(4) === 0) {
    return oneOf([
      ...Array(6).fill(vary(primitives)),
      leaf([0, 1e12], (time) => new Date(time)),
      leaf(['g', 'i'], (flags) => new RegExp('a', flags)),
      leaf([1, 2, 'a'], Object),
      leaf([[1, 2], [1, 3], [1]], (bytes) => Buffer.from(bytes)),
      leaf([[0], [-0], [NaN]], (items) => new Float64Array(items)),
      leaf([[1], [1, 2]], (bytes) => new Uint8Array(bytes).buffer),
    ]);
  }
  const parts = listOf(depth === 1 ? 12 : 3, () => shape(depth - 1));
  const fill = (target) => (items) => Object.assign(target(), ...items.map((item, index) => ({ [`k${index}`]: item })));
  const builder = vary([
    (items) => items,
    (items) => items,
    (items) => Object.assign([, ...items], { extra: 1 }),
    (items) => new Set(items),
    (items) => new Map(items.map((item, index) => [index % 2 ? item : index, index % 2 ? index : item])),
    fill(() => ({})),
    fill(() => ({})),
    fill(() => new Point()),
    fill(() => Object.create(null)),
    fill(() => ({ [symbol]: 1 })),
  ]);
  return (stray) => builder(stray)(parts.filter(() => !stray()).map((part) => part(stray)));
}

const methods = Object.keys(assert).filter((name) => /equal$/i.test(name)).sort();

for (let round = 0; round < 1500; round++) {
  const make = shape(below(3));
  const odds = oneOf([1, 5, 20, 1000]);
  const [actual, expected] = [make(() => false), make(() => below(odds) === 0)];
  const method = oneOf([oneOf(methods), 'deepStrictEqual']);
  try {
    assert[method](actual, expected, ...(below(10) ? [] : ['custom']));
    console.log(round, method, 'passes');
  } catch (error) {
    console.log(round, method, error.operator, error.generatedMessage, `${error.message}|`);
  }
}
