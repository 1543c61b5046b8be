// A port that keeps getting messages lets the loop turn after a thousand.
const { port1, port2 } = new MessageChannel();
let count = 0;
port2.on('message', () => (++count < 1500 ? port1.postMessage(0) : port2.close()));
port1.postMessage(0);
setImmediate(() => console.log('immediate after', count));
