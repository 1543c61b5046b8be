// Random ways to read or write a web stream, with the microtask turn of every callback.
// Usage: web-stream-iteration.js [FIRST_SEED COUNT]
const [first = 1, count = 200] = process.argv.slice(2).map(Number);

async function play(seed) {
  let state = seed * 7919;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (choices) => Object.entries(choices)[below(Object.keys(choices).length)];
  const lines = [];
  let turn = 0;
  const countTurns = () => ++turn < 200 && queueMicrotask(countTurns);
  const log = (text) => void lines.push(`${turn}:${text}`);
  const reply = [() => undefined, async () => {}, async () => void (await null)][below(3)];
  const [size, stopsAt, failsAt, highWaterMark] = [below(5), below(8), below(15), below(4)];
  const type = below(4) === 0 ? 'bytes' : undefined;
  const cancel = () => (log('cancel'), reply());

  let sent = 0;
  const send = (controller) => {
    log(`send ${sent}`);
    if (sent === failsAt) controller.error('failed');
    else if (sent === size) controller.close();
    else controller.enqueue(Uint8Array.of(sent));
    return sent++ < Math.min(size, failsAt);
  };
  const [made, make] = pick({
    pulled: () => new ReadableStream({ type, cancel, start: reply, pull: (it) => (send(it), reply()) }, { highWaterMark }),
    filled() {
      const start = (controller) => {
        while (send(controller));
      };
      return new ReadableStream({ type, cancel, start });
    },
  });
  const [used, use] = pick({
    async loop(stream) {
      const pause = below(3);
      for await (const [chunk] of stream.values({ preventCancel: below(4) === 0 })) {
        log(`got ${chunk}`);
        if (chunk === stopsAt) break;
        for (let left = pause; left > 0; left--) await null;
      }
    },
    async pairs(stream) {
      const iterator = stream.values();
      const next = () => iterator.next().then(({ value, done }) => (log(`got ${value}`), done));
      while (!(await Promise.all([next(), next()]))[1]);
    },
    async copy(stream) {
      const note = (name) => () => (log(name), reply());
      const sink = { start: reply, write: note('write'), close: note('close'), abort: note('abort') };
      const writer = new WritableStream(sink, { highWaterMark: highWaterMark + 1 }).getWriter();
      const waits = below(2);
      for await (const chunk of stream) {
        if (chunk[0] === stopsAt) return writer.abort();
        await writer.ready;
        const written = writer.write(chunk).then(() => log('written'), () => log('lost'));
        if (waits) await written;
      }
      await writer.close();
    },
    async teed(stream) {
      const drain = async (branch, index) => {
        for await (const [chunk] of branch) log(`branch ${index} got ${chunk}`);
      };
      await Promise.all(stream.tee().map(drain));
    },
    async reader(stream) {
      const reader = stream.getReader();
      for (let step; !(step = await reader.read()).done; ) {
        log(`got ${step.value}`);
        if (step.value[0] === stopsAt) await reader.cancel();
      }
    },
  });
  queueMicrotask(countTurns);
  use(make()).then(() => log('done'), log);
  await new Promise((resolve) => setImmediate(resolve));
  console.log(seed, `${type ?? ''} ${made}/${used}`, lines.join(' '));
}

(async () => {
  for (let seed = first; seed < first + count; seed++) await play(seed);
})();
