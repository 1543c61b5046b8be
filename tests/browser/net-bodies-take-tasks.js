// How many microtask or task turns each way of getting at a body takes.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function turns(label, start) {
  let outcome;
  start().then(
    (value) => (outcome = typeof value === 'string' ? `'${value}'` : 'done'),
    (error) => (outcome = `${error.name}: ${error.message}`),
  );
  let count = 0;
  for (; !outcome && count < 30; count++) await null;
  if (outcome) return console.log(label, count, 'microtasks', outcome);
  for (count = 0; !outcome; count++) await scheduler.postTask(() => {});
  console.log(label, count, 'tasks', outcome);
}
const late = async (url, init) => (await Promise.all([fetch(url, init), sleep(150)]))[0];
const numbers = () => new ReadableStream({ start: (to) => (to.enqueue(1), to.enqueue(2), to.close()) });

(async () => {
  await sleep(100);
  for (const method of ['text', 'json', 'arrayBuffer', 'bytes']) await turns(method, () => new Response('1')[method]());
  await turns('no body', () => new Response().text());
  await turns('bad JSON', () => new Response('x').json());
  await turns('no form', () => new Response('x').formData());
  await turns('request', () => new Request('/', { method: 'POST', body: new URLSearchParams({ a: 1 }) }).text());
  await turns('data URL', () => fetch('data:,a'));
  await turns('bad URL', () => fetch('http://'));
  await turns('bad scheme', () => fetch('foo:bar'));
  await turns('GET with a body', () => fetch('/a', { body: 'x' }));
  await turns('aborted', () => fetch('/a', { signal: AbortSignal.abort() }));

  let response = await late('/a');
  console.log(await response.clone().text());
  await turns('original', () => response.text());
  await turns('again', () => response.text());
  response = await late('/a');
  const reader = response.body.getReader();
  await turns('locked', () => response.text());
  await turns('first read', () => reader.read());
  await turns('last read', () => reader.read());
  const controller = new AbortController();
  response = await late('/a', { signal: controller.signal });
  await turns('aborted while read', () => [response.text(), controller.abort()][0]);

  await turns('iterate', async () => {
    for await (const number of numbers()) void number;
  });
  const iterator = numbers().values();
  for (const round of [1, 2, 3]) await turns(`next ${round}`, () => iterator.next());
  await turns('through', () => numbers().pipeThrough(new TransformStream()).getReader().read());
  await turns('tee', () => numbers().tee()[0].getReader().read());
  await turns('write', () => new WritableStream({}).getWriter().write(1));
  await turns('cancel', () => numbers().cancel());
})();
