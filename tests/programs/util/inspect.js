// How values print, above all those whose contents only the engine can see.
const { inspect } = require('util');
Error.stackTraceLimit = 0;
const rejected = Promise.reject(new Error('no'));
rejected.catch(() => {});
const advanced = new Map([[1, 2], [3, 4]]).entries();
advanced.next();
const circular = { name: 'loop', list: [] };
circular.list.push(circular);
class Point { constructor() { this.x = 1; } }
class Tagged { get [Symbol.toStringTag]() { return 'Tag'; } }
class MyTag extends Tagged {}
class Failure extends Error { constructor() { super('failed'); this.name = 'Failure'; this.code = 7; } }
const stacked = Object.assign(new TypeError('bad'), { stack: 'TypeError: bad\n    at somewhere', code: 1 });
const range = (length) => Array.from({ length }, (_, i) => i);

for (const value of [
  Promise.resolve({ a: 1 }), rejected, new Promise(() => {}), new Proxy({ a: 1 }, { get: (t, k) => t[k] }),
  new Map([['k', { v: 1 }]]), new Set([1]), new Map(), advanced, new Set('ab').values(), new WeakMap(), new WeakSet(),
  Object(1), Object('ab'), Object(Symbol('s')), [BigInt(1), -0, Symbol('s'), undefined], new Date(0), /a/g,
  new Uint8Array(3), new ArrayBuffer(2), new DataView(new ArrayBuffer(1)), Buffer.from('ab'),
  circular, new Point(), Point, MyTag, new Tagged(), new MyTag(), Object.create(null), Object.create(new Point()),
  [() => {}, async function named() {}, function* generator() {}], Object.assign(() => {}, { a: 1 }), (function* () {})(),
  (function () { return arguments; })(1), new (class List extends Array {})(2), Object.assign([1, , 3], { extra: true }),
  { [Symbol('key')]: 1, 'a-b': "it's", both: `'"`, line: 'a\nb', get lazy() { return 1; } }, { a: { b: { c: { d: 1 } } }, e: [[[[]]]] },
  range(7), range(30), range(120), new Set(range(102)), range(8).map((i) => `item number ${i}`),
  range(3).map((id) => ({ id, status: 'fulfilled', value: { note: 'something fairly long to force a break' } })),
  new Failure(), new Error('outer', { cause: new Error('inner') }), stacked, { error: stacked }, [new RangeError('in list')],
  { [inspect.custom]: (depth, options) => ({ depth, colors: options.colors }) },
]) console.log(value);

if (typeof AggregateError === 'function') console.log(new AggregateError([new Error('a'), 2], 'all'));
const key = {};
console.log(inspect(new WeakMap([[key, 1]]), { showHidden: true }), inspect(new Proxy({}, {}), { showProxy: true }));
console.log(inspect({ b: [1, 'two', null], a: /x/ }, { colors: true, sorted: true }), inspect(circular, { compact: false, depth: 0 }));
console.log(inspect({ a: { b: { c: { d: 1 } } } }, false, null), inspect('text'), inspect(new Uint8Array(1), true));
if ('numericSeparator' in inspect.defaultOptions) inspect.defaultOptions.numericSeparator = true;
console.log(1234567);
