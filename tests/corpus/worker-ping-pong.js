// Each answer causes the next question, so there is one order.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', (n) => {
    console.log('pong', n);
    worker.postMessage(n + 1);
  });
  worker.on('exit', (code) => console.log('exit', code));
  worker.postMessage(1);
} else {
  parentPort.on('message', (n) => (n > 8 ? parentPort.close() : parentPort.postMessage(n)));
}
