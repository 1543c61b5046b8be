// In Node 10, clearing a timer that has fired closes the running list, so the next timer of that delay starts afresh.
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const say = (text) => () => console.log(text);
const fired = setTimeout(() => setImmediate(say('immediate')), 5);
spin(8);
setTimeout(() => {}, 6).unref();
setTimeout(() => {
  clearTimeout(fired);
  setTimeout(say('timer'), 5);
  spin(8);
}, 5);
spin(10);
