// Before libuv 1.48, a timer that falls due in the phase's last checkpoint runs in that same phase.
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const say = (text) => () => console.log(text);
console.log('start');
setTimeout(() => {
  setImmediate(say('immediate'));
  setTimeout(say('timer'), 2);
  process.nextTick(() => { spin(6); setTimeout(() => {}, 5); });
}, 1);
