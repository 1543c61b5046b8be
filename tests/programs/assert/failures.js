const assert = require('assert');
const strict = require('assert/strict');

function show(action) {
  try {
    action();
    console.log(`${action} passes`);
  } catch (error) {
    if (!(error instanceof assert.AssertionError)) return console.log(`${action} throws`, error.code, String(error));
    console.log(`${action}`, Object.keys(error).join(), error.operator, error.generatedMessage, `${error}|`);
    console.log(error.stack.split('\n')[0], typeof error.actual, typeof error.expected);
  }
}

const raise = (value) => () => {
  throw value;
};
const coded = Object.assign(new TypeError('bad value'), { code: 'E_BAD', info: { level: 1 } });
const nested = { assert };

[
  () => assert(1 > 2),
  () => assert.ok([1, 2].includes(Number(')')) /* ) */ && /\)/.test('')),
  () => nested.assert.ok(`${''}`),
  () => assert['ok'](0),
  () => assert.ok([].some(() => { return 1; })),
  () =>
    assert.ok(
      null,
    ),
  () => strict(0),
  () => strict.ok(''),
  () => assert.ok(),
  () => assert.ok(0, 'mine'),
  () => assert.ok(0, ''),
  () => assert.ok(0, new RangeError('mine')),
  () => assert.fail(),
  () => assert.fail('mine'),
  () => assert.fail(coded),
  () => assert.fail(1, 2),
  () => assert.equal(1),
  () => strict.equal(1, '1'),
  () => strict.deepEqual([1], ['1']),
  () => assert.strictEqual(1, 2, coded),
  () => assert.ifError(null),
  () => assert.ifError(0),
  () => assert.ifError(coded),
  () => assert.ifError(new Error()),
  () => assert.match('abc', /b/),
  () => assert.match('abc', /d/),
  () => assert.match(1, /d/),
  () => assert.match('abc', 'b'),
  () => assert.doesNotMatch('abc', /b/),
  () => assert.doesNotMatch('abc', /b/, 'mine'),
  () => assert.throws(1),
  () => assert.throws(() => {}),
  () => assert.throws(() => {}, TypeError, 'mine'),
  () => assert.throws(() => {}, 'mine'),
  () => assert.throws(raise(undefined)),
  () => assert.throws(raise(coded), 'bad value'),
  () => assert.throws(raise(coded), 'a', 'b'),
  () => assert.throws(raise(coded), 1),
  () => assert.throws(raise(coded), TypeError),
  () => assert.throws(raise(coded), RangeError),
  () => assert.throws(raise(coded), class TypeError extends Error {}),
  () => assert.throws(raise({ a: 1 }), RangeError),
  () => assert.throws(raise(coded), /^TypeError: bad/),
  () => assert.throws(raise(coded), /good/),
  () => assert.throws(raise(coded), /good/, 'mine'),
  () => assert.throws(raise(coded), (error) => error.code === 'E_BAD'),
  () => assert.throws(raise(coded), function check() {}),
  () => assert.throws(raise(coded), { name: 'TypeError', message: /bad/, info: { level: 1 } }),
  () => assert.throws(raise(coded), { message: /bad/, code: 'E_OTHER', absent: undefined }),
  () => assert.throws(raise(coded), { code: 1 }, 'mine'),
  () => assert.throws(raise(coded), new TypeError('other')),
  () => assert.throws(raise(coded), {}),
  () => assert.throws(raise('text'), { code: 1 }),
  () => assert.doesNotThrow(() => {}),
  () => assert.doesNotThrow(raise(coded)),
  () => assert.doesNotThrow(raise(coded), 'mine'),
  () => assert.doesNotThrow(raise(coded), /bad/, 'mine'),
  () => assert.doesNotThrow(raise(coded), RangeError),
  () => assert.doesNotThrow(raise(coded), {}),
  () => raise(new assert.AssertionError({ actual: 1, expected: 2, operator: '>' }))(),
  () => new assert.AssertionError(),
].forEach(show);

console.log(assert.ok === assert, assert.strict === strict, strict.strict === strict, assert.strictEqual.name);
