// A worker's script runs in its loop's poll phase: an immediate beats an overdue timer, and a message that waits.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  new Worker(__filename).on('message', (order) => console.log(order.join(', '))).postMessage('early');
} else {
  const order = [];
  const note = (name) => order.push(name) === 3 && parentPort.postMessage(order);
  parentPort.once('message', note);
  setTimeout(note, 1, 'timer');
  setImmediate(note, 'immediate');
  const end = Date.now() + 30;
  while (Date.now() < end);
}
