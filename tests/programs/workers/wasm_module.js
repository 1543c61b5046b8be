// A compiled module can be cloned, and sent to a worker and back.
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');

const describe = (module) => [module instanceof WebAssembly.Module, WebAssembly.Module.exports(module)];

if (isMainThread) {
  const memory = [5, 3, 1, 0, 1];
  const exported = [7, 5, 1, 1, 'm'.charCodeAt(0), 2, 0];
  const module = new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, ...memory, ...exported));
  const [one, other] = structuredClone([module, module]);
  console.log(one === module, one === other, ...describe(one));
  new Worker(__filename, { workerData: module }).on('message', (sent) => console.log(...describe(sent)));
} else {
  parentPort.postMessage(workerData);
}
