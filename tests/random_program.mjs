// Seeded random programs that have one possible order on any machine, however busy.
//
// Timer races are ruled out by blocking past each timer's deadline as soon as it is set. It is then overdue whenever
// the loop next looks, and a stall can only make it more so. Blocking allocates nothing: the collector's tasks would
// add checkpoints, which a program can see after a throw.
import { seededRandom } from './support.mjs';

const prelude = `const log = console.log;
const cell = new Int32Array(new SharedArrayBuffer(4));
const spin = (ms) => { Atomics.wait(cell, 0, 0, ms); };
const timers = [], immediates = [], rejected = [], gates = [];
const pick = (list, index) => list[index % list.length];
let budget = 6;`;

/** `major` is the oldest Node that is to run the program. */
export function randomProgram(seed, major = 24) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const chance = (odds) => random() < odds;
  const oneOf = (...options) => options[below(options.length)];
  const isModern = major >= 18;
  const isModule = isModern && chance(0.25);
  const survivesThrows = chance(0.6);
  let mayThrow = false;
  let labels = 0;
  let statementsLeft = 25 + below(35);

  const say = () => `log('${++labels}');`;
  const block = (depth) => {
    const statements = Array.from({ length: depth > 4 ? 0 : below(4) }, () => statement(depth + 1));
    const throws = mayThrow && chance(survivesThrows ? 0.12 : 0.01);
    return [say(), ...statements, throws ? `throw new Error('${++labels}');` : ''].join(' ');
  };
  const callback = (depth) => `() => { ${block(depth)} }`;
  const overdue = (start) => {
    const ms = oneOf(1, 1, 1, 2, 3);
    return `${start(ms)} spin(${ms + 2});`;
  };
  const maybeUnref = () => (chance(0.15) ? '.unref()' : '');
  const withOne = (list, use) => `if (${list}.length) { const it = pick(${list}, ${below(8)}); ${use} }`;
  const promise = () =>
    oneOf(
      'Promise.resolve()',
      'Promise.resolve()',
      `Promise.reject('${++labels}')`,
      'new Promise((resolve) => gates.push(resolve))',
      'new Promise((resolve) => process.nextTick(resolve))',
      'new Promise((resolve) => setImmediate(resolve))',
      'Promise.resolve({ then(resolve) { resolve(); } })',
      'Promise.all([1, Promise.resolve().then()])',
      'Promise.race([Promise.resolve().then(), new Promise(() => {})])',
      ...(isModern ? ['later.setImmediate()', 'later.scheduler.yield()', "events.once(bus, 'go')"] : []),
      ...(major >= 22 ? ["import('node:path')"] : []),
    );
  const link = (depth) =>
    oneOf(
      () => `.then(${callback(depth)})`,
      () => `.then(() => { ${say()} return ${promise()}; })`,
      () => `.catch(${callback(depth)})`,
      () => `.finally(${callback(depth)})`,
    )();

  const everywhere = [
    say,
    (depth) => `process.nextTick(${callback(depth)});`,
    (depth) => `process.nextTick(${callback(depth)});`,
    (depth) => `${promise()}${Array.from({ length: 1 + below(3) }, () => link(depth)).join('')};`,
    (depth) => `Promise.resolve().then(${callback(depth)});`,
    (depth) => `immediates.push(setImmediate(${callback(depth)})${maybeUnref()});`,
    (depth) => `immediates.push(setImmediate(${callback(depth)}));`,
    (depth) => overdue((ms) => `timers.push(setTimeout(${callback(depth)}, ${ms}));`),
    (depth) =>
      overdue((ms) => `timers.push(setTimeout(${callback(depth)}, ${ms}), setTimeout(${callback(depth)}, ${ms}));`),
    () => withOne('timers', 'clearTimeout(it);'),
    (depth) => overdue((ms) => `setTimeout(${callback(depth)}, ${ms}).unref();`),
    () => withOne('timers', 'if (it._repeat === null && budget-- > 0) { it.refresh(); spin(5); }'),
    () =>
      withOne('immediates', oneOf('it.ref();', 'it.unref();', survivesThrows ? 'it.ref();' : 'clearImmediate(it);')),
    () => withOne('gates', 'it();'),
    () => `rejected.push(Promise.reject('${++labels}'));`,
    () => withOne('rejected', `it.catch(() => { ${say()} });`),
    () => oneOf(`process.emitWarning('${++labels}');`, `process.stdout.write('${++labels}\\n', () => { ${say()} });`),
    () =>
      chance(0.1) ? oneOf('process.exit();', `process.exit(${below(4)});`, `process.exitCode = ${below(4)};`) : say(),
  ];
  const modern = [
    // Node 10 puts an overrun interval off to the next millisecond, which is a race.
    (depth) =>
      overdue((ms) => {
        const round = `spin(${ms + 2}); if (--rounds === 0) clearInterval(this); ${block(depth + 2)}`;
        return `{ let rounds = ${2 + below(2)}; timers.push(setInterval(function () { ${round} }, ${ms})); }`;
      }),
    (depth) => `queueMicrotask(${callback(depth)});`,
    (depth) => `(async () => { ${say()} await ${promise()}; ${block(depth)} await null; ${say()} })();`,
    (depth) => `(async () => { for await (const _ of [1, ${promise()}]) { ${block(depth + 2)} } })();`,
    (depth) => overdue((ms) => `later.setTimeout(${ms}).then(${callback(depth)});`),
    (depth) => overdue((ms) => `AbortSignal.timeout(${ms}).onabort = ${callback(depth)};`),
    (depth) => {
      const abort = oneOf('stop.abort();', 'process.nextTick(() => stop.abort());', '');
      const wait = `later.setImmediate(0, { signal: stop.signal }).then(${callback(depth)}, ${callback(depth)});`;
      return `{ const stop = new AbortController(); ${wait} ${abort} }`;
    },
    () => withOne('timers', oneOf('it.unref();', 'it.ref();')),
    () => "bus.emit('go');",
    () => 'log(process.getActiveResourcesInfo().filter((name) => /^(Timeout|Immediate)$/.test(name)).join());',
  ];
  const kinds = isModern ? [...everywhere, ...modern] : everywhere;
  const statement = (depth) => (statementsLeft-- > 0 ? oneOf(...kinds)(depth) : '');

  const reporter = (event, shown) =>
    `process.on('${event}', (value, origin) => { log('${event}', ${shown}); if (budget-- > 0) { ${statement(3)} } });`;
  // A handler whose own ticks throw could count V8's start-up tasks, whose number varies from run to run.
  const handler = survivesThrows && reporter('uncaughtException', 'value.code || value.message, origin');
  mayThrow = true;
  const listeners = [
    handler,
    chance(0.7) && reporter('unhandledRejection', 'value.message || value'),
    chance(0.6) && reporter('rejectionHandled', "''"),
    chance(0.6) && "process.on('warning', (warning) => log(warning.name));",
    chance(0.5) && `process.once('beforeExit', ${callback(2)});`,
    chance(0.5) && reporter('beforeExit', 'value'),
    chance(0.6) && `process.on('exit', (code) => { log('exit', code); ${block(3)} });`,
  ];
  const main = Array.from({ length: 4 + below(6) }, () => statement(0)).join('\n');
  const body = oneOf(
    main,
    main,
    `fs.stat('.', () => {\n${main}\n});`,
    isModule ? `await ${promise()};\n${main}` : main,
    survivesThrows ? `${main}\nthrow new Error('main');` : main,
  );
  const imports = Object.entries({ fs: 'fs', ...(isModern && { events: 'events', later: 'timers/promises' }) }).map(
    ([name, id]) => (isModule ? `import ${name} from 'node:${id}';` : `const ${name} = require('${id}');`),
  );
  const bus = isModern && 'const bus = new events().setMaxListeners(0);';
  return {
    name: `seed-${seed}.${isModule ? 'mjs' : 'js'}`,
    source: [...imports, prelude, bus, ...listeners, body, ''].filter((line) => line !== false).join('\n'),
  };
}
