// Writing one's own Promise or bind is a common exercise. Node's APIs go on using the originals.
const RealPromise = Promise;
Function.prototype.bind = function (self) { const target = this; return (...args) => target.apply(self, args); };
Promise.all = () => console.log('own all');
globalThis.Promise = class Own { then() {} };
globalThis.Map = undefined;
Object.prototype.get = function () {};

console.log({ list: [1], set: new Set([2]) });
delete Object.prototype.get;
const slept = require('util').promisify(setTimeout)(1, 'slept');
console.log(slept instanceof RealPromise);
slept.then(console.log).then(() => import('node:path')).then(({ sep }) => console.log(sep));
process.nextTick(() => console.log('tick'));
