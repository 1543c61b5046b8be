const assert = require('assert');
const { attemptEach } = require('../_generate');

const ring = (length) => {
  const links = Array.from({ length }, () => ({}));
  links.forEach((link, index) => (link.next = links[(index + 1) % length]));
  return links[0];
};
const range = (length) => Array.from({ length }, (_, index) => index);
const { deepEqual, deepStrictEqual, notDeepStrictEqual, partialDeepStrictEqual } = assert;

attemptEach(
  () => deepStrictEqual(ring(2), ring(2)),
  () => deepStrictEqual(ring(1), ring(2)),
  () => deepStrictEqual(new Error('a'), new Error('a')),
  () => deepStrictEqual(new Error('a'), new TypeError('b')),
  () => deepStrictEqual(new Error('a', { cause: 1 }), new Error('a', { cause: 2 })),
  () => deepStrictEqual(new AggregateError([1]), new AggregateError([2])),
  () => deepStrictEqual(new Date(NaN), new Date(NaN)),
  () => deepStrictEqual(new WeakSet(), new WeakSet()),
  () => deepStrictEqual(Promise.resolve(1), Promise.resolve(1)),
  () => deepStrictEqual(() => {}, () => {}),
  () => [deepStrictEqual(new URL('a:b'), new URL('a:b')), notDeepStrictEqual(new URL('a:b'), new URL('a:c'))],
  () => deepStrictEqual(Buffer.of(1), Uint8Array.of(1)),
  () => deepEqual(Buffer.of(1), Uint8Array.of(1)),
  () => deepEqual((function () { return arguments; })(1), [1]),
  () => deepEqual(new Set([1, '2', {}]), new Set([{}, 2, '1'])),
  () => deepStrictEqual(new Set([[1], [1]]), new Set([[1], [2]])),
  () => [deepStrictEqual(new Proxy([1, 2], {}), [1, 2]), deepStrictEqual({ a: 1 }, new Proxy({ a: 1 }, {}))],
  () => deepStrictEqual({ 1: 'a' }, { 1: 'b' }),
  () => deepStrictEqual(range(80), [...range(40), -1, ...range(80).slice(41)]),
  () => assert.strictEqual(range(80), range(80)),
  () => notDeepStrictEqual(range(80), range(80)),
  () => deepEqual(range(300), range(301)),
  () => partialDeepStrictEqual({ a: [1, 2, 3], b: { c: 1, d: 2 } }, { a: [1, 3], b: { d: 2 } }),
  () => partialDeepStrictEqual([1, 2, 3], [3, 1]),
  () => partialDeepStrictEqual(new Error('a', { cause: 1 }), new Error()),
);
