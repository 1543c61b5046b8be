// Seeded random stream programs, one after another: random.js [FIRST_SEED [COUNT]]
// Each line carries a tick counter and a microtask counter, so one tick or turn too many shows. The syntax is Node 10's.
const stream = require('stream');
const { Readable, Writable, Duplex, Transform, PassThrough, pipeline, finished } = stream;
const major = parseInt(process.versions.node, 10);

let state;
function random() {
  state = (Math.imul(state, 1103515245) + 12345) | 0;
  return (state >>> 8) / 2 ** 24;
}
const below = (limit) => Math.floor(random() * limit);
const chance = (percent) => below(100) < percent;
const pick = (...choices) => choices[below(choices.length)];

function counter(schedule, span) {
  let left = 0;
  const step = () => {
    result.count++;
    if (--left > 0) schedule(step);
  };
  const result = {
    count: 0,
    wind() {
      if (left === 0) schedule(step);
      left = span;
    },
  };
  return result;
}
const ticks = counter(process.nextTick, 6);
const turns = counter((step) => Promise.resolve().then(step), 16);

const show = (value) => (value instanceof Error ? value.code || value.message : `${typeof value}:${value}`);
let printed = [];
function log(label, ...values) {
  printed.push([`${ticks.count}/${turns.count}`, label, ...values.map(show)].join(' '));
  ticks.wind();
  turns.wind();
}
const logger = (label) => (...values) => log(label, ...values);

const now = (run) => run();
const anyDelay = () => pick(now, now, process.nextTick, (run) => Promise.resolve().then(() => run()), setImmediate);
const failure = (percent) => (chance(percent) ? new Error(`failure ${below(100)}`) : undefined);
const text = () => 'abcdefg'.slice(below(7));
const texts = () => Array.from({ length: below(6) }, text);

let made;
let objectMode;

function watched(each) {
  const name = `s${made.push(each)}`;
  for (const event of ['end', 'finish', 'close', 'error', 'drain', 'pause', 'resume', 'prefinish']) {
    each.on(event, logger(`${name} ${event}`));
  }
  if (chance(15)) finished(each, logger(`${name} finished`));
  return each;
}

function step(label, delay, percent) {
  return (done) => {
    log(label);
    delay(() => done(failure(percent)));
  };
}

function commonOptions() {
  const options = { objectMode, highWaterMark: pick(0, 1, 2, 4, 8, undefined) };
  if (chance(10)) options.autoDestroy = chance(50);
  if (chance(10)) options.construct = step('construct', anyDelay(), 10);
  const delay = anyDelay();
  if (chance(15)) options.destroy = (error, done) => step('destroy', delay, 10)((own) => done(own || error));
  return options;
}

function readOptions() {
  const [chunks, delay] = [texts(), anyDelay()];
  return {
    encoding: !objectMode && chance(20) ? 'utf8' : undefined,
    read() {
      log('read');
      delay(() => {
        if (chance(4)) return void this.destroy(failure(70));
        if (chunks.length > 1 && chance(20)) this.push(chunks.shift());
        log('pushed', this.push(chunks.length > 0 ? chunks.shift() : null));
      });
    },
  };
}

function writeOptions() {
  const delay = anyDelay();
  const options = { write: (chunk, encoding, done) => step(`write ${chunk} ${encoding}`, delay, 4)(done) };
  if (chance(25)) options.writev = (chunks, done) => step(`writev ${chunks.length}`, delay, 4)(done);
  if (chance(40)) options.final = step('final', anyDelay(), 10);
  return options;
}

function readable() {
  if (chance(25)) return watched(Readable.from(modern ? modern.iterable() : texts(), commonOptions()));
  const source = watched(new Readable({ ...commonOptions(), ...readOptions() }));
  if (chance(20)) source.push(text());
  return modern && chance(20) ? watched(modern.derived(source)) : source;
}

const writable = () => watched(new Writable({ ...commonOptions(), ...writeOptions() }));
const duplex = () => watched(new Duplex({ ...commonOptions(), ...readOptions(), ...writeOptions(), allowHalfOpen: chance(70) }));

function transform() {
  if (modern && chance(15)) return watched(modern.composed());
  if (chance(30)) return watched(new PassThrough(commonOptions()));
  const delay = anyDelay();
  const options = {
    transform(chunk, encoding, done) {
      if (chance(20)) this.push(chance(15) ? null : chunk);
      step(`transform ${chunk}`, delay, 4)((error) => done(error, chance(80) ? chunk : undefined));
    },
  };
  if (chance(30)) options.flush = step('flush', anyDelay(), 10);
  return watched(new Transform({ ...commonOptions(), ...options }));
}

function produce(sink) {
  const chunks = texts();
  (function next() {
    if (chunks.length === 0) return void sink.end(pick(undefined, text()), pick(undefined, logger('ended')));
    if (chance(10)) {
      sink.cork();
      anyDelay()(() => sink.uncork());
    }
    const hasRoom = sink.write(chunks.shift(), pick(undefined, undefined, logger('written')));
    log('room', hasRoom);
    if (!hasRoom && chance(60)) sink.once('drain', next);
    else anyDelay()(next);
  })();
}

function consume(source) {
  const size = pick(undefined, undefined, objectMode ? 1 : 3);
  const ways = [
    () => source.on('data', logger('data')),
    () => source.on('data', (chunk) => (log('data', chunk), source.pause(), anyDelay()(() => source.resume()))),
    () => source.on('readable', () => {
      log('readable');
      for (let chunk; (chunk = source.read(source.readableEncoding ? undefined : size)) !== null; ) log('got', chunk);
    }),
    () => source.pipe(writable()),
    () => [writable(), writable()].forEach((sink) => source.pipe(sink)),
    () => consume(source.pipe(transform())),
    () => {
      const iterator = source[Symbol.asyncIterator]();
      for (let left = below(6); left >= 0; left--) {
        iterator[chance(85) ? 'next' : 'return']().then(({ value, done }) => log('step', value, done), logger('step'));
      }
    },
  ];
  if (modern) ways.push(() => modern.iterate(source), () => modern.collect(source));
  pick(now, now, anyDelay())(pick(...ways));
}

function disturb() {
  const target = pick(...made);
  const call = (name, ...args) => () => typeof target[name] === 'function' && target[name](...args);
  const actions = [call('destroy'), call('destroy', failure(100)), call('pause'), call('resume'), call('unpipe')];
  actions.push(call('end', logger('ended again')), call('read', 0), () => finished(target, logger('finished late')));
  log('disturb');
  pick(...actions)();
}

const some = (make) => Array.from({ length: below(3) }, make);
const shapes = [
  () => consume(readable()),
  () => produce(writable()),
  () => [produce, consume].forEach(((both) => (use) => use(both))(pick(duplex, transform)())),
  () => pipeline(readable(), ...some(transform), writable(), logger('pipeline')),
];

const kit = { below, chance, pick, log, logger, failure, texts, some, anyDelay, readable, writable, transform, watched };
const modern = major >= 18 && require('./_random_async.js')({ ...kit, produce, consume });
if (modern) shapes.push(modern.pipeline, modern.pipeline, modern.pair);

process.on('uncaughtException', logger('uncaught')).on('unhandledRejection', (error) => log('unhandled', error));

const [first = 1, count = 150] = process.argv.slice(2).map(Number);
let seed = first;
process.on('beforeExit', () => {
  if (printed.length > 0) console.log(printed.join('\n'));
  printed = [];
  if (seed === first + count) return;
  setImmediate(() => {
    printed.push(`seed ${seed}`);
    state = Math.imul(seed++, 0x9e3779b1);
    ticks.count = turns.count = 0;
    made = [];
    objectMode = chance(50);
    pick(...shapes)();
    if (made.length > 0 && chance(40)) anyDelay()(() => anyDelay()(disturb));
  });
});
