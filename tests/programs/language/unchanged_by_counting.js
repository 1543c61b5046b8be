// Measuring a value runs none of the program's code, and no message or result shows a counter.
const seen = [];
const noted = (name, value) => ({ get: () => (seen.push(name), value), configurable: true });
const long = 'a text that is long enough to be measured 42';
const many = Array.from({ length: 300 }, (_, index) => index);
Object.defineProperties(globalThis, { list: noted('list', many), digit: noted('digit', /\d/) });
const box = Object.defineProperties({}, { list: noted('box.list', many), digit: noted('box.digit', /\d/) });
const trapped = (target) =>
  new Proxy(target, new Proxy({}, { get: (_, trap) => (...args) => (seen.push(trap), Reflect[trap](...args)) }));
const proxy = trapped({ list: many, digit: /\d/ });
const key = { toString: () => (seen.push('key'), 'list') };
const holed = Object.defineProperty([...many, , NaN], 1, noted('item', 1));
const 数字 = many;

const lengthy = (first, second) => {
  for (const each of [first, second]) if (each) return [...each].map(String);
  return 'neither of the two was given, so there is nothing to list';
};
const brief = (x) => x ? [] : {};
const nearlyLengthy = function () { for (;;) try { return [...arguments] } catch (error) { throw error } };
class Lengthy { static get size() { return 1 } one() { return 'one' } two() { return 'two' } three() { return 'three' } four() { return 'four' } }

function overflow(depths = { entered: 0, left: 0 }) {
  depths.entered++;
  try { overflow(depths); depths.left++; } catch (error) { depths.left++; }
  return depths;
}

for (const action of [
  () => Math.max(...list) + [].push(0, ...list) + [...list].length + list.map(String).length + digit.exec(long).index,
  () => Math.max(...box.list) + [...box.list].length + box.list.filter(Boolean).length + box.digit.exec(long).index,
  () => Math.max(...proxy.list) + proxy.digit.exec(long).index + Math.min(...box[key]) + Math.max(...数字),
  () => { with (proxy) return Math.max(...list) + eval('Math.max(...list)'); },
  () => { { const list = []; } return Math.max(...list) + (({ list: other = list }) => Math.max(...list))({}); },
  () => { const table = trapped({}); for (const name of many) table['k' + name] = 0; return seen.splice(0).length; },
  () => ({ map: (callback) => callback === String }).map(String),
  () => [holed.includes(5), holed.includes(undefined), holed.includes(NaN), holed.includes(0, -1), many.includes(-0)],
  () => [new Float64Array([...many, NaN]).includes(NaN), new Uint8Array(many).includes(7, 290), many.includes(1, key)],
  () => { const all = /(\d)/g; return [long.repeat(40).replace(all, '').length, RegExp.leftContext.length, all.lastIndex]; },
  () => { const all = /\d/g, text = long.repeat(40); return [all.exec(text).index, all.exec(text).index, all.lastIndex]; },
  () => Object.freeze(/\d/g).exec(long.repeat(40)),
  () => { const { entered, left } = overflow(); return entered - left; },
  ...[lengthy, brief, nearlyLengthy].flatMap((each) => [
    () => { 'use strict'; each.name = 'other'; },
    () => Map.prototype.get.call(each),
    () => structuredClone({ each }),
    () => structuredClone({ get each() { return each; } }),
  ]),
  () => class extends lengthy {},
  () => { 'use strict'; Lengthy.size = 2; },
  ...[Object.keys, Math.random, [].includes, Proxy, eval(`(${lengthy})`)].map((each) => () => structuredClone([new Map([[1, each]])])),
  () => `${Object.defineProperty(escape, 'name', { value: 'other' })} ${Atomics.compareExchange.length}`,
  () => { try { [].includes.call(null); } catch ({ stack }) { return stack.split('\n', 3); } },
  () => structuredClone([Symbol('first'), Object.keys]),
  ...['try { throw 1 } catch (error) {}', '5; try { throw 1 } catch { var made = [] }', 'switch (1) { case 1: var made = [] }',
    'for (const _ of [0]) { if (_); 7; var made = new Error() }'].map((code) => () => eval(code)),
  () => { const { get } = Object.getOwnPropertyDescriptor(globalThis, 'crypto'); return typeof get.call(globalThis, 5) + typeof crypto; },
]) {
  seen.length = 0;
  try {
    console.log(action(), `${seen}`);
  } catch (error) {
    console.log(error.message, error.stack.includes(error.message));
  }
}
