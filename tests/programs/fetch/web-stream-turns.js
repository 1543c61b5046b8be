// Random pipes, sources and adapters of web streams, with the tick and microtask turn of every callback.
// Usage: web-stream-turns.js [FIRST_SEED COUNT]
const { Readable, Writable } = require('node:stream');

const [first = 1, count = 150] = process.argv.slice(2).map(Number);

async function play(seed) {
  let state = seed * 7919;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const lines = [];
  let turn = 0;
  let ticks = 0;
  let isCounting = false;
  const countTurns = () => {
    const end = turn + 150;
    const next = () => (++turn < end ? queueMicrotask(next) : (isCounting = false));
    isCounting = true;
    queueMicrotask(next);
    process.nextTick(() => ticks++);
  };
  const log = (text) => {
    if (!isCounting) countTurns();
    lines.push(`${ticks}.${turn}:${text}`);
  };
  const answer = () => [() => undefined, async () => {}, async () => void (await null)][below(3)];
  const strategy = (least) => ({ highWaterMark: least + below(3) });
  const size = below(5);
  const failsAt = () => (below(5) === 0 ? below(3) : -1);

  function* numbers(failure) {
    try {
      for (let index = 0; index < size; index++) {
        if (index === failure) throw 'source failed';
        log(`yield ${index}`);
        yield index;
      }
    } finally {
      log('return');
    }
  }
  function pulled() {
    const [items, reply] = [numbers(failsAt()), answer()];
    const pull = (controller) => {
      const { done, value } = items.next();
      if (done) controller.close();
      else controller.enqueue(value);
      return reply();
    };
    return new ReadableStream({ pull, cancel: () => log('cancel') }, strategy(0));
  }
  function filled() {
    const start = (controller) => {
      for (const item of numbers()) controller.enqueue(item);
      controller.close();
    };
    return new ReadableStream({ start });
  }
  async function* awaited() {
    for (const item of numbers(failsAt())) yield item;
  }
  function sink() {
    const [reply, failure] = [answer(), failsAt()];
    const write = (item) => {
      log(`write ${item}`);
      return item === failure ? Promise.reject('sink failed') : reply();
    };
    return new WritableStream({ write, close: () => log('close'), abort: () => log('abort') }, strategy(1));
  }
  function nodeSink() {
    const isLate = below(2);
    const write = (item, _, done) => {
      log(`write ${item}`);
      if (isLate) process.nextTick(done);
      else done();
    };
    return Writable.toWeb(new Writable({ objectMode: true, write, ...strategy(1) }).on('close', () => log('close')));
  }

  const sources = {
    pulled,
    filled,
    iterable: () => ReadableStream.from(numbers(failsAt())),
    awaited: () => ReadableStream.from(awaited()),
    toWeb: () => Readable.toWeb(Readable.from(numbers(), strategy(1)).on('error', () => log('error'))),
  };
  const pipeTo = (source, target, options) =>
    source.pipeTo(target, options).then(
      () => log('piped'),
      (error) => log(`rejected ${error.name ?? error}`),
    );
  const uses = {
    pipeTo: (source) => pipeTo(source, sink(), { preventClose: !below(4), preventAbort: !below(4) }),
    through(source) {
      const transform = (item, controller) => (log(`transform ${item}`), controller.enqueue(item));
      pipeTo(source.pipeThrough(new TransformStream({ transform, flush: () => log('flush') })), sink());
    },
    async aborted(source) {
      const controller = new AbortController();
      pipeTo(source, sink(), { signal: controller.signal, preventCancel: !below(4) });
      for (let left = below(10); left > 0; left--) await null;
      controller.abort('stop');
    },
    fromWeb(source) {
      const stream = Readable.fromWeb(source, { objectMode: true });
      for (const event of ['data', 'end', 'error', 'close']) stream.on(event, () => log(event));
    },
    toWeb: (source) => pipeTo(source, nodeSink()),
    async intoWeb() {
      const stream = Writable.fromWeb(sink(), { objectMode: true });
      for (const event of ['finish', 'error', 'close']) stream.on(event, () => log(event));
      for (let item = 0; item < size; item++) await new Promise((resolve) => stream.write(item, resolve));
      stream.end();
    },
  };
  const pick = (table) => Object.keys(table)[below(Object.keys(table).length)];
  const [source, use] = [pick(sources), pick(uses)];
  log(`${source}/${use}`);
  uses[use](sources[source]());
  await new Promise(setImmediate);
  console.log(seed, lines.join(' '));
}

process.on('uncaughtException', (error) => console.log('uncaught', error.code));
(async () => {
  for (let seed = first; seed < first + count; seed++) await play(seed);
})();
