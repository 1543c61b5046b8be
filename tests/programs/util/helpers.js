// The small functions of util.
const util = require('util');
const attempt = (fn) => { try { console.log(JSON.stringify(fn())); } catch (e) { console.log(e.name, e.code, e.message); } };
const samples = [(function () { return arguments; })(), new ArrayBuffer(1), new SharedArrayBuffer(1), async () => {}, function* () {},
  (function* () {})(), Object(1), Object(''), Object(true), Object(BigInt(1)), Object(Symbol()), new DataView(new ArrayBuffer(1)), new Date(0),
  new Map(), new Map().keys(), new Set(), new Set().keys(), new WeakMap(), new WeakSet(), new Error(), Object.create(Error.prototype),
  Promise.resolve(), { then() {} }, new Proxy({}, {}), /x/, Buffer.alloc(1), new Float64Array(1), { [Symbol.toStringTag]: 'Int8Array' }, 1, null];
const tests = Object.keys(util.types).filter((name) => !/Key|WebAssembly|EventTarget/.test(name)).sort();
for (const sample of samples) console.log(tests.filter((name) => util.types[name](sample)).join());

attempt(() => util.inherits(function () {}));
attempt(() => util.inherits(function () {}, () => {}));
attempt(() => [util.debuglog('quiet').enabled, util.debuglog('quiet')('x')]);
attempt(() => util.toUSVString('a\ud800\ud83d\ude00\udc00'));
attempt(() => util.stripVTControlCharacters('\u001b[4mplain\u001b[0m'));
attempt(() => [util.isDeepStrictEqual([1], [1]), new util.TextDecoder().decode(new util.TextEncoder().encode('é'))]);
const forced = { validateStream: false };
attempt(() => [util.styleText('red', 'piped'), util.styleText(['bold', 'blue'], 'piped')]);
attempt(() => util.styleText(['bold', 'red'], `a${util.styleText(['dim', 'blue'], 'b', forced)}c`, forced));
attempt(() => util.styleText('#f80', 'hex', forced));
attempt(() => util.styleText('mauve', 'x'));

const options = { verbose: { type: 'boolean', short: 'v' }, name: { type: 'string', short: 'n', default: 'x' }, tag: { type: 'string', multiple: true } };
attempt(() => util.parseArgs({ options }));
attempt(() => util.parseArgs({ options, allowPositionals: true, tokens: true, args: ['-vn', 'y', '--tag=1', '--tag', '2', 'file', '--', '-z'] }));
attempt(() => util.parseArgs({ options, strict: false, args: ['--other', 'file'] }));
for (const args of [['--other'], ['file'], ['--name'], ['--verbose=1'], ['--name', '-v']]) attempt(() => util.parseArgs({ options, args }));
attempt(() => util.parseArgs({ options, allowPositionals: true, args: ['-z'] }));
