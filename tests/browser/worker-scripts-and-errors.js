// Each worker is heard out until it has sent so many messages and errors.
const from = (source) => URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const hear = (label, count, url, options) =>
  new Promise((resolve) => {
    const worker = new Worker(url, options);
    URL.revokeObjectURL(url);
    const heard = [];
    const note = (text) => heard.push(text) === count && resolve(console.log(`${label}:`, heard.join(' | ')));
    worker.onmessage = ({ data }) => note(data);
    worker.onerror = (event) => void note(`${event.constructor.name} ${event.message} ${event.lineno} ${event.error}`);
    onerror = (message, file, line, column, error) => note(`window ${message} ${error}`);
    for (const letter of 'ab') worker.postMessage(letter);
  });
const module = { type: 'module' };
(async () => {
  await hear('file', 2, '_worker.js', { name: 'named' });
  await hear('module', 2, '_worker_module.js', module);
  await hear('missing', 1, 'nowhere.js');
  await hear('data', 1, 'data:text/javascript,postMessage(origin)');
  await hear('globals', 1, from(`postMessage([self, typeof window, typeof document, typeof requestIdleCallback,
    typeof localStorage, typeof requestAnimationFrame, self instanceof WorkerGlobalScope, location.protocol].join())`));
  await hear('zero timer', 3, from(`setTimeout(postMessage, 0, 'timer'); onmessage = ({ data }) => postMessage(data)`));
  await hear('throw', 6, from(`onmessage = ({ data }) => postMessage(data); postMessage('before');
    Promise.resolve().then(() => postMessage('microtask')); throw new Error('x')`));
  await hear('syntax', 2, from('a b'));
  await hear('module syntax', 1, from('a b'), module);
  await hear('module throw', 2, from('throw new Error("m")'), module);
  await hear('handled inside', 2, from(`onerror = (message) => (postMessage(message), true);
    onunhandledrejection = ({ reason }) => postMessage('rejected ' + reason); Promise.reject(1); throw 2`));
  await hear('close', 4, from(`onmessage = ({ data }) => {
    postMessage(data); close(); Promise.resolve().then(() => postMessage('microtask')); throw Error(1) }`));
  await hear('await misses the first', 1, from(`await new Promise((resolve) => setTimeout(resolve, 150));
    onmessage = ({ data }) => postMessage(data); setTimeout(postMessage, 50, 'nothing')`), module);
  await hear('misuse', 2, from(`for (const act of [() => importScripts('/x.js'), () => postMessage(() => {})])
    try { act() } catch (error) { postMessage(error.message) }`));
  await hear('nested', 3, from(`const inner = new Worker(URL.createObjectURL(new Blob(['postMessage(1); throw Error(5)'])));
    inner.onmessage = ({ data }) => postMessage('inner ' + data)`));
})();
