// A small program with timers, which `run` repeats to look for a race.
console.log('start');
setTimeout(() => {
  console.log('timeout');
  Promise.resolve().then(() => console.log('its promise'));
}, 0);
setTimeout(() => console.log('second timeout'), 0);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
