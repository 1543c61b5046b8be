// How many microtask turns bodies and web streams take.
const { ReadableStream, WritableStream } = require('stream/web');

async function turnsOf(start) {
  await new Promise(setImmediate);
  let turns = 0;
  let result;
  const stop = () => (result = turns);
  start().then(stop, stop);
  while (result === undefined && turns < 500) await turns++;
  return result;
}

const letters = () =>
  new ReadableStream({
    start(controller) {
      for (const letter of 'ab') controller.enqueue(letter);
      controller.close();
    },
  });
const drain = async (stream) => {
  for await (const chunk of stream) void chunk;
};

const cases = {
  text: () => new Response('a').text(),
  json: () => Response.json(1).json(),
  empty: () => new Response().text(),
  request: () => new Request('http://a.test', { method: 'POST', body: 'a' }).arrayBuffer(),
  blobText: () => new Blob(['a']).text(),
  blobBuffer: () => new Blob(['a', 'b']).arrayBuffer(),
  blobBytes: () => new Blob(['a']).bytes(),
  blobBody: () => new Response(new Blob(['a'])).text(),
  badUrl: () => fetch('nonsense'),
  aborted: () => fetch('http://127.0.0.1', { signal: AbortSignal.abort() }),
  badScheme: () => fetch('ftp://a.test'),
  dataUrl: () => fetch('data:,a'),
  read: () => letters().getReader().read(),
  pull: () => new ReadableStream({ pull: (controller) => controller.enqueue(1) }).getReader().read(),
  secondPull() {
    const reader = new ReadableStream({ pull: async (controller) => controller.enqueue(1) }).getReader();
    reader.read();
    return reader.read();
  },
  iterate: () => drain(letters()),
  cancel: () => letters().cancel(),
  tee: () => drain(letters().tee()[1]),
  write: () => new WritableStream({ write() {} }).getWriter().write(1),
  close: () => new WritableStream({ close() {} }).close(),
};

(async () => {
  for (const [name, start] of Object.entries(cases)) console.log(name, await turnsOf(start));
})();
