// promisify, callbackify and deprecate, with the turn or tick on which each reports.
const util = require('util');
const attempt = (fn) => { try { fn(); } catch (e) { console.log(e.name, e.code, e.message); } };
let turn = Promise.resolve();
for (let i = 1; i <= 4; i++) turn = turn.then(() => { console.log('turn', i); process.nextTick(console.log, 'tick', i); });
process.on('warning', (w) => console.log(w.name, w.code, w.message));
process.on('uncaughtException', (error) => console.log('uncaught', error));
const watch = (name, promise) => promise.then((v) => console.log(name, v), (e) => console.log(name, 'rejected', e));

function sum(a, b, done) { done(null, a + b + this.extra, 'dropped'); }
sum.own = 1;
const promised = util.promisify(sum);
console.log(promised.name, promised.length, promised.own, util.promisify(promised) === promised);
watch('sum', promised.call({ extra: 3 }, 1, 2));
watch('fails', util.promisify((done) => done('no'))());
watch('throws', util.promisify(() => { throw 'thrown'; })());
watch('promise', util.promisify((done) => done(null, Promise.resolve(1)))());
watch('async', util.promisify(async (done) => done())());
watch('custom', util.promisify(Object.assign(() => {}, { [util.promisify.custom]: async () => 'own' }))());
attempt(() => util.promisify(1));
attempt(() => util.promisify(Object.assign(() => {}, { [util.promisify.custom]: 1 })));

const called = util.callbackify(function echo(value) { return Promise.resolve(value); });
console.log(called.name, called.length);
called.call('self', 1, function (...args) { console.log(`${this}`, args); throw 'from callback'; });
util.callbackify(() => Promise.reject('no'))((...args) => console.log(args));
util.callbackify(() => Promise.reject(0))((e) => console.log(e.code, e.message, e.reason));
attempt(() => called(1));

const old = util.deprecate((a, b) => a + b, 'old', 'X1');
console.log(old(1, 2), old(3, 4), old.length, old.name, util.deprecate(() => 5, 'same code', 'X1')());
class Thing {}
console.log(new (util.deprecate(Thing, 'no code'))() instanceof Thing, util.isArray && util.isArray([]));
