// What passes through web streams, and what happens when one fails.
const { pipeline } = require('stream/promises');

(async () => {
  const doubled = new TransformStream({ transform: (text, controller) => controller.enqueue(text + text) });
  const source = ReadableStream.from(['é', '\ud83d', '\ude00']);
  console.log(source, new WritableStream());
  await source
    .pipeThrough(new TextEncoderStream())
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(doubled)
    .pipeTo(new WritableStream({ write: (text) => console.log(text), close: () => console.log('closed') }));

  const endless = new ReadableStream({ pull: (c) => c.enqueue(1), cancel: (reason) => console.log('cancel', reason) });
  await endless.pipeTo(new WritableStream({ write: () => Promise.reject('full') })).catch(console.log);

  const reader = new Response('abc').body.getReader({ mode: 'byob' });
  for (let round = 0; round < 3; round++) console.log(await reader.read(new Uint8Array(2)));

  await pipeline(new Response('piped').body, async (chunks) => {
    for await (const chunk of chunks) console.log(Buffer.from(chunk).toString());
  });
})();
