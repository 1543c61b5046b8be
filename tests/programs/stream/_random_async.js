// The parts of random.js that need async functions, which Node 10 times differently.
const stream = require('stream');

module.exports = (kit) => {
  const { below, chance, pick, log, logger, failure, texts, some, anyDelay } = kit;
  const { readable, writable, transform, watched, produce, consume } = kit;
  const pause = () => new Promise(anyDelay());
  const report = (promise) => promise.then(logger('resolved'), logger('rejected'));

  async function* relay(chunks) {
    try {
      for await (const chunk of chunks) {
        log('relay', chunk);
        if (chance(30)) await pause();
        if (chance(5)) throw failure(100);
        yield chunk;
      }
    } finally {
      log('relay over');
    }
  }

  async function drain(source) {
    for await (const chunk of source) {
      log('chunk', chunk);
      if (chance(30)) await pause();
      if (chance(8)) break;
      if (chance(4)) throw failure(100);
    }
    log('loop over');
  }

  function signal() {
    const controller = new AbortController();
    anyDelay()(() => anyDelay()(() => controller.abort()));
    return controller.signal;
  }

  const iterable = () => pick(texts, () => relay(texts()), () => texts().map((text) => (chance(50) ? text : Promise.resolve(text))))();
  const work = (result) => (chunk) => (log('work', chunk), chance(50) ? result(chunk) : pause().then(() => result(chunk)));
  const stage = () => (chance(50) ? relay : transform());

  return {
    iterable,
    iterate: (source) => report(drain(chance(80) ? source : source.iterator({ destroyOnReturn: false }))),
    composed: () => (chance(30) ? stream.Duplex.from(relay) : stream.compose(stage(), stage())),
    derived: (source) =>
      pick(
        () => source.map(work(String), { concurrency: 1 + below(3) }),
        () => source.filter(work(() => chance(70))),
        () => source.take(below(4)),
        () => source.drop(1),
        () => source.compose(stage()),
        () => stream.addAbortSignal(signal(), source),
      )(),
    collect: (source) =>
      report(
        pick(
          () => source.toArray(),
          () => source.forEach(work(String)),
          () => source.some(work(() => chance(30))),
          () => source.reduce(work(String), ''),
          () => require('stream/consumers').text(source),
          () => stream.promises.finished(source.resume(), chance(30) ? { signal: signal() } : {}),
        )(),
      ),
    pipeline() {
      const parts = [pick(readable, readable, iterable)(), ...some(stage), pick(writable, writable, () => drain)()];
      if (chance(50)) return void stream.pipeline(...parts, logger('pipeline'));
      report(stream.promises.pipeline(...parts, { signal: chance(20) ? signal() : undefined, end: chance(90) }));
    },
    pair() {
      if (!stream.duplexPair || chance(50)) return produce(watched(stream.Duplex.from(drain)));
      const [one, other] = stream.duplexPair().map(watched);
      produce(one);
      consume(other);
    },
  };
};
