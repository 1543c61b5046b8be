// A port that closes itself goes on through what it holds. One that is closed sooner delivers nothing.
const { MessageChannel } = require('worker_threads');
const first = new MessageChannel();
const second = new MessageChannel();
first.port2.on('message', (n) => {
  console.log('first', n);
  first.port2.close(() => console.log('closed', n));
  second.port2.close();
});
second.port2.on('message', (n) => console.log('second', n));
first.port1.on('close', () => console.log('other end'));
for (const { port1 } of [first, second]) [1, 2].forEach((n) => port1.postMessage(n));
setImmediate(() => setImmediate(() => setImmediate(() => console.log('third turn'))));
