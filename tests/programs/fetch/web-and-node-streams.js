// Node's stream functions on web streams, and the errors that programs catch from those.
const stream = require('node:stream');
const { AsyncLocalStorage } = require('node:async_hooks');

const report = (error) => console.log(error.name, error.code, error.message);
const attempt = (action) => (async () => action())().catch(report);

(async () => {
  let source;
  const readable = new ReadableStream({ start: (controller) => (source = controller) });
  const writable = new WritableStream();
  stream.finished(readable, (error) => console.log('readable', error));
  stream.finished(writable, (error) => console.log('writable', error));
  console.log(stream.isReadable(readable), stream.isDisturbed(readable), stream.isErrored(writable));
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  await attempt(() => readable.getReader());
  await attempt(() => writable.getWriter());
  source.close();
  await attempt(() => source.close());
  await attempt(() => source.enqueue(1));
  await writer.abort('gone');
  console.log(await reader.read(), stream.isDisturbed(readable), stream.isErrored(writable));
  await new Promise(setImmediate);

  const controller = new AbortController();
  const aborted = stream.addAbortSignal(controller.signal, new ReadableStream());
  stream.finished(aborted, (error) => console.log('aborted', error.code));
  controller.abort();
  await attempt(() => aborted.getReader().read());
  await new Promise(setImmediate);

  const pair = stream.Duplex.toWeb(new stream.PassThrough());
  for await (const bytes of ReadableStream.from(['a']).pipeThrough(pair)) console.log(bytes);

  const storage = new AsyncLocalStorage();
  const through = new stream.PassThrough();
  storage.run('watcher', () => stream.finished(through, () => console.log(storage.getStore())));
  storage.run('writer', () => through.end().resume());
})();
