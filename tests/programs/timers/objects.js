'use strict';
const timers = require('timers');
const { promisify } = require('util');
const attempt = (action) => { try { action(); } catch (error) { console.log(error.name, error.code, error.message); } };
for (const start of [setTimeout, setInterval, setImmediate, process.nextTick, queueMicrotask]) {
  for (const bad of [undefined, 'code', {}, 5]) attempt(() => start(bad));
  console.log(start.name, start.length);
}
attempt(() => setTimeout(() => {}, 1n));
for (const harmless of [undefined, null, 0, 'x', {}]) [clearTimeout, clearInterval, clearImmediate].forEach((clear) => clear(harmless));

const byNumber = setTimeout(() => console.log('never'), 1);
const byText = setInterval(() => console.log('never'), 1);
console.log(typeof byNumber, byNumber.constructor.name, typeof +byNumber, byNumber.hasRef(), byText._repeat, byNumber._repeat);
clearTimeout(+byNumber);
clearTimeout(`${byText}`);
console.log(byNumber._destroyed, byNumber._idleTimeout, byText._destroyed, byNumber.unref().hasRef(), byNumber.ref().hasRef());
{
  using scoped = setTimeout(() => console.log('never'), 1);
  using soon = setImmediate(() => console.log('never'));
}
console.log(timers.setTimeout === setTimeout, promisify(setTimeout) === timers.promises.setTimeout);

const immediate = setImmediate(function (...args) {
  console.log(this === immediate, args, immediate.hasRef(), immediate._destroyed);
  let rounds = 0;
  const timer = setTimeout(function (...values) {
    console.log(this === timer, values, timer._destroyed);
    if (++rounds < 3) this.refresh();
    else setImmediate(() => console.log(timer._destroyed));
  }, 2.5, 'a', undefined);
  console.log(timer._idleTimeout);
}, 1, 2);
process.nextTick(function (...args) { console.log(this, args); }, 1, 2, 3, 4, 5);
queueMicrotask(function (...args) { console.log(this, args); }, 1);
