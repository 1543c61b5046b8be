// Atomics.waitAsync settles in a later task, even if the same thread notifies, and keeps no loop alive.
const cells = new Int32Array(new SharedArrayBuffer(12));
console.log(Atomics.waitAsync(cells, 0, 1), Atomics.waitAsync(cells, 0, 0, 0));
Atomics.waitAsync(cells, 0, 0).value.then((result) => console.log('first', result));
Atomics.waitAsync(cells, 1, 0, 20).value.then((result) => console.log('second', result));
Atomics.waitAsync(cells, 2, 0, 60_000).value.then((result) => console.log('third', result));
setImmediate(() => {
  console.log('woke', Atomics.notify(cells, 0));
  Promise.resolve().then(() => console.log('promise'));
  setImmediate(() => console.log('immediate'));
});
setTimeout(() => console.log('timer'), 200);
