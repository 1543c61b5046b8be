// The size of program that people ask about: almost all of its time is start-up.
console.log('start');
Promise.resolve().then(() => console.log('promise', { settled: true }));
process.nextTick(() => console.log('tick'));
setImmediate(async () => console.log('immediate', await 1));
