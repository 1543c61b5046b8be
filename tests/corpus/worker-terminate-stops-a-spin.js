// Terminating needs no help from the worker, and runs none of its handlers.
const { Worker } = require('worker_threads');
const code = `
  const { parentPort } = require('worker_threads');
  process.on('exit', () => parentPort.postMessage('exit listener'));
  parentPort.postMessage('spinning');
  try { for (;;); } finally { parentPort.postMessage('finally'); }
`;
const worker = new Worker(code, { eval: true });
worker.on('message', (text) => {
  console.log(text);
  setTimeout(() => worker.terminate().then((code) => console.log('terminated', code, worker.threadId)), 5);
});
worker.on('exit', (code) => console.log('exit', code));
