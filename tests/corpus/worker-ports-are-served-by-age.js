// Ports are served in order of creation, after the pool; one made meanwhile waits a turn, and then takes its maker's place.
const { MessageChannel } = require('worker_threads');
const open = (name) => {
  const { port1, port2 } = new MessageChannel();
  port2.on('message', (then) => {
    console.log(name, then);
    steps[then]?.();
  });
  port2.on('close', () => console.log(name, 'close'));
  return port1;
};
const [a, b] = [open('a'), open('b')];
let c;
const steps = {
  make() {
    c = open('c');
    c.postMessage('new');
    setImmediate(() => {
      console.log('immediate');
      b.postMessage('last');
    });
  },
  last: () => [a, b, c].forEach((port) => port.close()),
};
b.postMessage('old');
a.postMessage('make');
