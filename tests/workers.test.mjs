// Several loops: what the corpus's recordings cannot show.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { assertRecorded, explore, loopsim, order, root, runSource, scratch } from './support.mjs';

/** Both parts see `cells`, which they share, and the worker's sees `parentPort`. */
const program = (main, worker, bytes = 8) => `
const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');
const cells = workerData ?? new Int32Array(new SharedArrayBuffer(${bytes}));
const start = () => new Worker(__filename, { workerData: cells });
if (isMainThread) { ${main} } else { ${worker} }`;

test('a deadlock names the threads in it', async (t) => {
  const result = await runSource(t, program('start(); Atomics.wait(cells, 0, 0);', 'Atomics.wait(cells, 1, 0);'));
  assert.equal(result.status, 124);
  assert.match(result.stderr, /main\.js:5: deadlock: .* the main thread and worker 1/);
});

test('a worker that listens for ever is reported, and --until ends it', async (t) => {
  const source = program("start().on('exit', () => console.log('exit'));", "parentPort.on('message', () => {});");
  assert.match((await runSource(t, source)).stderr, /would wait for ever/);
  assert.deepEqual(order(await runSource(t, source, ['--until', '500'])), { stdout: [], exit: 0 });
});

test('--until ends the run, and is no end that a parent hears of', async (t) => {
  const source = program(
    "start().on('message', console.log).on('exit', () => console.log('exit'));",
    "setInterval(() => parentPort.postMessage('tick'), 200);",
  );
  assert.deepEqual(order(await runSource(t, source, ['--until', '500'])), { stdout: ['tick', 'tick'], exit: 0 });
});

test('racing plain writes are refused, and the same under a lock are not', async (t) => {
  const main = "let left = 2; for (const _ of [1, 2]) start().on('exit', () => --left || console.log(cells[1]));";
  const racing = await runSource(t, program(main, 'for (let i = 0; i < 1e7; i++) cells[1]++;'));
  assert.equal(racing.status, 125);
  assert.match(racing.stderr, /data race is not modelled/);
  const locked = `for (let i = 0; i < 20; i++) {
    while (Atomics.compareExchange(cells, 0, 0, 1) !== 0) Atomics.wait(cells, 0, 1);
    for (let j = 0; j < 1e5; j++) cells[1]++;
    Atomics.store(cells, 0, 0);
    Atomics.notify(cells, 0, 1);
  }`;
  assert.deepEqual(order(await runSource(t, program(main, locked))), { stdout: ['4000000'], exit: 0 });
});

test('racing writes are refused far into a buffer too', async (t) => {
  const source = program('start(); start();', 'for (let i = 0; i < 1e7; i++) cells[200000]++;', 1 << 20);
  assert.match((await runSource(t, source)).stderr, /data race is not modelled/);
});

describe('a search of shared memory', () => {
  const search = (t, ...parts) => explore(['main.js'], scratch(t, { 'main.js': program(...parts) }));
  const ready = 'start(); Atomics.wait(cells, 0, 0);';
  const signal = 'Atomics.store(cells, 0, 1); Atomics.notify(cells, 0);';
  const countUnderLock = `while (Atomics.compareExchange(cells, 0, 0, 1) !== 0) Atomics.wait(cells, 0, 1);
    cells[1]++; Atomics.store(cells, 0, 0); Atomics.notify(cells, 0);`;
  const onExit = (text) => `start().on('exit', () => console.log(${text}));`;

  for (const [name, ...parts] of [
    ['a plain read of a plain write', `${ready} console.log(cells[1]);`, `${signal} cells[1] = 1;`],
    ['a plain read of an atomic write', `${ready} console.log(cells[1] > 0);`, `${signal} Atomics.store(cells, 1, 1);`],
    ['an atomic read of a plain write', `${ready} console.log(Atomics.load(cells, 1));`, `${signal} cells[1] = 1;`],
    ['a read by a built-in', `${ready} console.log(cells.join());`, `${signal} cells[1] = 1;`],
    ['a write far into a buffer', `${ready} cells[2e6] = 2;`, `${signal} cells[2e6] = 1;`, 8 << 20],
    ['a value that is put back', `${ready} console.log(cells[1]);`, `${signal} cells[1] = 1; cells[1] = 0;`],
    ['a count that is undone', `${ready} console.log(Atomics.load(cells, 1));`, `${signal} cells[1]++; cells[1]--;`],
    ['a fill that is undone', `${ready} console.log(cells.join());`, `${signal} cells.fill(1, 1); cells.fill(0, 1);`],
    [
      'a value on the way',
      `${ready} console.log(cells[1] === 2);`,
      `${signal} for (const n of [1, 2, 3]) cells[1] = n;`,
    ],
    ['a plain spin', "start(); while (cells[0] !== 1); console.log('seen');", 'cells[0] = 1;'],
  ]) {
    test(`is incomplete for ${name}`, async (t) => assert.match((await search(t, ...parts)).shortfall, /a data race/));
  }

  for (const [name, ...parts] of [
    ['an atomic flag', `${ready} console.log(cells[1]);`, `cells[1] = 1; ${signal}`],
    ['a message', "start().on('message', () => console.log(cells[1]));", 'cells[1] = 1; parentPort.postMessage(0);'],
    ["the worker's end", onExit('cells[1]'), 'cells[1] = 1;'],
    ['a flag, with values on the way', `${ready} console.log(cells[1]);`, `cells[1] = 5; cells[1] = 1; ${signal}`],
    ['a long time', 'start(); setTimeout(() => console.log(cells[1]), 500);', 'cells[1] = 1;'],
    ['cells of their own', `${onExit('cells[1]')} for (let i = 0; i < 3e7; i++) cells[0] = i;`, 'cells[1] = 1;'],
    [
      'a lock',
      `${onExit('cells[1] - 1')} Atomics.wait(cells, 2, 0); ${countUnderLock}`,
      `Atomics.store(cells, 2, 1); Atomics.notify(cells, 2); ${countUnderLock}`,
      12,
    ],
    ['atomic counts', `${onExit('cells[1] - 1')} Atomics.add(cells, 1, 1);`, 'Atomics.add(cells, 1, 1);'],
  ]) {
    test(`is complete where accesses are kept apart by ${name}`, async (t) => {
      const found = await search(t, ...parts);
      assert.deepEqual([found.shortfall, found.orders.map(({ stdout }) => stdout)], [undefined, [['1']]]);
    });
  }
});

test("a worker's exit code hangs on whether it has its engine when it is terminated", async (t) => {
  for (const [ms, wanted] of [
    [15, ['1', '0']],
    [5, ['0', '1']],
    [80, ['1']],
  ]) {
    const main = `const worker = start(); setTimeout(() => worker.terminate().then(console.log), ${ms});`;
    const cwd = scratch(t, { 'main.js': program(main, 'setInterval(() => {}, 1000);') });
    const { complete, orders } = await explore(['main.js', '--jitter', '0'], cwd);
    assert.deepEqual([complete, orders.map(({ stdout }) => stdout.join())], [true, wanted]);
  }
});

test('a spinning main thread lets a worker go on', async (t) => {
  const source = program("start(); while (cells[0] === 0); console.log('seen');", 'cells[0] = 1;');
  assert.deepEqual(order(await runSource(t, source)), { stdout: ['seen'], exit: 0 });
});

test('a refusal in a worker ends the run, unless the worker has been stopped by then', async (t) => {
  const late = "setTimeout(() => require('tls').connect(1), 300);";
  const refused = await runSource(t, program('start();', late));
  assert.equal(refused.status, 125);
  assert.match(refused.stderr, /tls\.connect is not modelled/);
  assert.equal(
    (await runSource(t, program('const w = start(); setTimeout(() => w.terminate(), 200);', late))).status,
    0,
  );
});

test('each loop draws its own random numbers, on the same date', async (t) => {
  const source = program(
    "start().on('message', ([n, day]) => console.log(n !== Math.random(), day === new Date().toDateString()));",
    'parentPort.postMessage([Math.random(), new Date().toDateString()]);',
  );
  assert.equal((await runSource(t, source)).stdout, 'true true\n');
});

test('a search finds both sides of a notify that races a timeout', async (t) => {
  const source = program(
    'start(); Atomics.wait(cells, 1, 0); console.log(Atomics.wait(cells, 0, 0, 20));',
    'Atomics.store(cells, 1, 1); Atomics.notify(cells, 1); Atomics.wait(cells, 1, 1, 19); Atomics.notify(cells, 0);',
  );
  const found = await explore(['main.js'], scratch(t, { 'main.js': source }));
  assert.deepEqual(found.orders.map(({ stdout }) => stdout[0]).sort(), ['ok', 'timed-out']);
  assert.ok(found.complete);
});

async function statsOf(t, scenario) {
  const file = path.join(scratch(t), 'stats.json');
  await loopsim(['run', scenario, '--stats', file]);
  return JSON.parse(fs.readFileSync(file));
}

test('work in a worker delays its own loop and not the main one', async (t) => {
  const stats = await statsOf(t, path.join(root, 'scenarios/workers/heavy-work-in-a-worker.json'));
  assert.ok(stats.loopDelayMs.max < 20);
  assert.ok(stats.workers[1].loopDelayMs.max >= 400);
});

test('loops that compute share the cores', async (t) => {
  const source = program('start(); start();', 'for (let i = 0; i < 1e8; i++);');
  const timeOn = async (cores) => {
    const folder = scratch(t, {
      'main.js': source,
      'world.json': JSON.stringify({ script: 'main.js', world: { cores } }),
    });
    return (await statsOf(t, path.join(folder, 'world.json'))).virtualMs;
  };
  const [alone, crowded] = [await timeOn(2), await timeOn(1)];
  assert.ok(crowded > 1.6 * alone && crowded < 2 * alone, `${crowded} against ${alone}`);
});

test('the same programs run under real I/O', async () => {
  const cwd = path.join(root, 'tests/corpus');
  for (const name of [
    'worker-ping-pong',
    'worker-terminate-stops-a-spin',
    'cluster-round-robin',
    'cluster-kill-and-restart',
  ]) {
    const { node24 } = JSON.parse(fs.readFileSync(path.join(cwd, `${name}.recorded`)));
    assertRecorded(await loopsim(['run', `${name}.js`, '--io', 'real'], { cwd }), node24.orders, name);
  }
});

test("a search stops at the limit of steps in a worker's endless microtasks", async (t) => {
  const cwd = scratch(t, {
    'main.js': program('start(); setInterval(() => {}, 1)', '(async () => { for (;;) await 0 })()'),
  });
  const flags = ['--jobs', '1', '--max-schedules', '1', '--max-steps', '1e7', '--until', '500'];
  const { stderr, status } = await loopsim(['explore', 'main.js', ...flags], { cwd, timeout: 10_000 });
  assert.equal(status, 124, stderr);
  assert.match(stderr, /still computing after 10,000,000 steps/);
});
