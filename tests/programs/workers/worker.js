const threads = require('worker_threads');
const { once } = require('events');
const { Worker, parentPort, workerData } = threads;

async function run(...args) {
  const worker = new Worker(...args);
  const heard = [];
  worker.on('message', (message) => heard.push(message));
  let failure = '';
  worker.on('error', (error) => (failure = error instanceof Error ? `${error.name} ${error.code}` : error));
  console.log(await new Promise((resolve) => worker.on('exit', resolve)), heard, failure);
}
const script = (text, options) => run(`const t = require('worker_threads'), p = t.parentPort; ${text}`, { eval: true, ...options });

async function main() {
  for (const args of [['bare.js'], [1], ['x', { eval: true, workerData() {} }]]) {
    await run(...args).catch((error) => console.log(error.name, error.code));
  }
  threads.setEnvironmentData('key', { deep: 1 });
  await run(__filename, { workerData: 'data', argv: [1, 'two'], env: { ONLY: 1 } });
  await run('./no such file.js');
  await script('throw 42');
  await script('Promise.reject(new TypeError())');
  await script('process.exitCode = 4');
  await script('process.chdir("/")');
  await script('p.postMessage([__filename, process.argv[1], process.pid === t.workerData])', { workerData: process.pid });
  await script('new t.Worker("throw 1", { eval: true }).on("error", (e) => p.postMessage(["nested", e]))');
  await script('new t.Worker("setInterval(() => {}, 10)", { eval: true }).on("online", () => process.exit(2))');
  await script('console.log("one"); console.log("two"); process.exit()');
  await run(new URL('data:text/javascript,import { parentPort } from "node:worker_threads"; parentPort.postMessage(await 7)'));

  const piped = new Worker('process.stdin.on("data", (data) => console.log(`got ${data}`))', { eval: true, stdin: true, stdout: true });
  piped.stdin.end('input');
  console.log(`${await once(piped.stdout, 'data')}`.trim());

  const cells = new Int32Array(new SharedArrayBuffer(8));
  const add = `for (let i = 0; i < 3000; i++) Atomics.add(require('worker_threads').workerData, 0, 1)`;
  await Promise.all([1, 2].map(() => once(new Worker(add, { eval: true, workerData: cells }), 'exit')));
  console.log(cells[0], Atomics.wait(cells, 1, 0, 5), Atomics.wait(cells, 1, 1));

  const news = new BroadcastChannel('news');
  new Worker('const news = new BroadcastChannel("news"); news.postMessage("from afar"); news.close()', { eval: true });
  console.log((await once(news, 'message'))[0].data);
  news.close();
  new Worker('setInterval(() => {}, 10)', { eval: true }).unref();
}

if (threads.isMainThread) main();
else parentPort.postMessage([workerData, process.argv.slice(2), { ...process.env }, threads.getEnvironmentData('key'), require.main === module]);
