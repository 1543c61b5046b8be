const threads = require('worker_threads');
const { receiveMessageOnPort: pull } = threads;
const attempt = (action) => {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
};

console.log(threads.isMainThread, threads.threadId, threads.parentPort, threads.workerData);
console.log(MessageChannel === threads.MessageChannel, BroadcastChannel === threads.BroadcastChannel);
const { port1, port2 } = new MessageChannel();
const inner = new MessageChannel();
attempt(() => new MessagePort());
attempt(() => port1.postMessage());
attempt(() => port1.postMessage(() => {}));
attempt(() => port1.postMessage(1, 2));
attempt(() => port1.postMessage(1, [port1]));
attempt(() => port1.postMessage(inner.port1));
attempt(() => port1.postMessage(1, [inner.port1, inner.port1]));
attempt(() => pull({}));

const buffer = new ArrayBuffer(4);
inner.port2.postMessage('sent before the port moved');
port1.postMessage({ buffer, port: inner.port1, map: new Map([[1, new Date(0)]]) }, [buffer, inner.port1]);
attempt(() => port1.postMessage(1, [inner.port1]));
const { message } = pull(port2);
console.log(buffer.byteLength, message.buffer, message.map, pull(message.port), pull(port2));
const moved = structuredClone(message.port, { transfer: [message.port] });
inner.port2.postMessage('again');
console.log(pull(moved));

console.log(port2.hasRef());
port2.onmessage = (event) => {
  console.log(event.type, event.data, event.ports.length, event instanceof MessageEvent, event.target === port2);
  port2.onmessage = null;
  console.log(port2.hasRef());
  const [one, other] = [new BroadcastChannel('news'), new BroadcastChannel('news')];
  one.onmessage = () => console.log('never');
  other.onmessage = ({ data }) => {
    console.log(data, other);
    one.close();
    other.close();
    attempt(() => one.postMessage(1));
  };
  one.postMessage('hello');
};
console.log(port2.hasRef(), process.getActiveResourcesInfo().includes('MessagePort'));
port1.postMessage('with a port', { transfer: [moved] });
