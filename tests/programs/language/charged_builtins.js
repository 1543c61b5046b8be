// Built-ins whose work is charged must look and fail as V8's own do, and read nothing more of a program's values.
const TypedArray = Object.getPrototypeOf(Int8Array);
const types = { Object, Array, TypedArray, ArrayBuffer, String, Number, BigInt, Date, RegExp, Map, Set, Iterator };
const options = { DisplayNames: { type: 'region' } };
const owners = { JSON, Reflect, Proxy };
for (const [name, type] of Object.entries(types)) Object.assign(owners, { [name]: type, [`${name}#`]: type.prototype });
for (const name of Object.getOwnPropertyNames(Intl).sort()) {
  if (/^[A-Z]/.test(name)) owners[`Intl.${name}#`] = Object.getPrototypeOf(new Intl[name]('en', options[name]));
}

function outcome(action) {
  try {
    return typeof action();
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
}

const seen = [];
const spy = (target) =>
  new Proxy(target, new Proxy({}, { get: (_, trap) => (...args) => (seen.push(trap), Reflect[trap](...args)) }));
class Measured extends Uint8Array {
  get length() {
    return seen.push('length');
  }
  get byteLength() {
    return seen.push('byteLength');
  }
}
const long = 'a text that is long enough to be measured';
const values = [
  () => undefined,
  () => 5,
  () => long,
  () => spy([3, 1, 2]),
  () => spy({ a: 1 }),
  () => spy(/a/),
  () => new Measured(3),
  () => Object.create(RegExp.prototype),
  () => new DataView(new ArrayBuffer(1)),
  () => new Set([1]),
];

function digest(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (sum * 31 + text.charCodeAt(index)) | 0;
  return sum;
}

for (const [path, owner] of Object.entries(owners)) {
  for (const name of Object.getOwnPropertyNames(owner).sort()) {
    const { value: method, ...flags } = Object.getOwnPropertyDescriptor(owner, name);
    if (typeof method !== 'function' || /^(constructor|fromAsync|now|__.*|setPrototypeOf)$/.test(name)) continue;
    const results = values.flatMap((one) =>
      values.map((other) => {
        seen.length = 0;
        const args = path.endsWith('#') ? [one(), other()] : [owner, one(), other()];
        return outcome(() => method.call(...args)) + seen;
      }),
    );
    const looks = [method.length, Reflect.ownKeys(method), Object.values(flags), outcome(() => new method())];
    console.log(path, `${method}`, ...looks.map(String), digest(results.join()));
  }
}

for (const type of [Proxy, Intl.NumberFormat, Intl.PluralRules, encodeURI]) {
  console.log(type, `${type}`, type.length, type.prototype?.constructor === type, outcome(() => type('%')));
}
console.log([Proxy, Intl.Collator, process.env, spy({})].map(require('util').types.isProxy));
class Money extends Intl.NumberFormat {}
const money = new Money('en');
const { get } = Object.getOwnPropertyDescriptor(Intl.NumberFormat.prototype, 'format');
console.log(money, money.format === money.format, money.format, [1e3].map(money.format), get.name, get.length);
console.log(Intl.DateTimeFormat() instanceof Intl.DateTimeFormat, ['b', 'a'].sort(new Intl.Collator().compare));

// What the instrumenter puts around an expression, or after an `if`.
let nothing;
const revoked = Proxy.revocable([], {});
revoked.revoke();
for (const action of [
  () => Math.max(...nothing),
  () => Math.max(...values).nothing(),
  () => values.max?.(...values).length,
  () => nothing.push(...undeclared),
  () => ((globalThis.fresh = []), fresh).push(...fresh),
  () => { try { if (nothing) return 1 } catch {} long.trim(); do try {} finally {} while (long.slice(99)); long.trim()
    if (nothing) for (;;); else switch (long.trim()) {} outer: for (;;) for (;;) break outer; return long.trim() },
  () => Math.max.apply(null, 5),
  () => [].push(...revoked.proxy),
  () => new Set(5),
  () => new Map(spy([[1, 2]])),
  () => new Uint8Array(spy([1])),
  () => Array(-1),
  () => nothing?.add(1).more,
  () => ({}).set(1),
  () => ({ add: () => spy(new Set()) }).add(),
  () => ({ add: () => Object.create(Map.prototype) }).add(),
  () => { const [first] = { add() {} }.add(1); },
  () => { for (const key in spy({ a: 1 })) seen.push(key); for (const key in nothing); for (const key in 1, 'ab'); },
  () => { if (nothing) return
    parseFloat('1'); if (nothing) {} // A comment.
    function late() {} late: if (nothing) break late; else if (nothing); return long.slice(1) },
  () => { try { if (nothing) return 1 } finally { long.trim() } do if (nothing); while (long.slice(99)) },
  () => { switch (1) { case 0: if (nothing) break; case 1: long.trim(); if (nothing) break; default: return long.trim() } },
]) {
  seen.length = 0;
  console.log(`${action}`, outcome(action), `${seen}`);
}

/(b)/.test('abc');
long.replace(/(x)+/, '').toUpperCase();
console.log(RegExp.$1);
long.replace(/(x)/, () => /(c)/.test('abc'));
console.log(RegExp.$1);

const many = Array.from({ length: 100_000 }, (_, index) => [index]);
const spliced = [];
spliced.splice(0, 0, ...many);
console.log([].concat(...many).length, spliced.length, outcome(() => Object.freeze([]).unshift(...many)));
try {
  Object.keys(null);
} catch (error) {
  console.log(error.stack.replaceAll(__dirname, '').split('\n').slice(0, 3));
}
