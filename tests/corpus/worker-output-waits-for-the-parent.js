// A worker's output passes through its parent, one batch at a time, so a blocked loop on either side holds it up.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');
if (isMainThread) {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(__filename, { workerData: flag });
  worker.on('message', (text) => {
    console.log(text);
    worker.postMessage('stop');
  });
  Atomics.wait(flag, 0, 0);
  console.log('main is free');
} else {
  console.log('first');
  console.log('second');
  parentPort.postMessage('message');
  parentPort.once('message', () => {});
  Atomics.store(workerData, 0, 1);
  Atomics.notify(workerData, 0);
  Atomics.wait(workerData, 0, 1, 300);
}
