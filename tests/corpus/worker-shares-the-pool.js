// With one pool thread, a worker's file call waits behind the main thread's hash.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  let hashed = false;
  const worker = new Worker(__filename);
  worker.once('message', () => {
    const start = Date.now();
    require('crypto').pbkdf2('a', 'b', 1e6, 32, 'sha256', () => (hashed = Date.now() - start));
    worker.once('message', () => setTimeout(() => console.log('hashed first:', hashed > 0), 5)).postMessage('go');
  });
} else {
  parentPort.once('message', () => require('fs').stat(__filename, () => parentPort.postMessage('done')));
  parentPort.postMessage('ready');
}
