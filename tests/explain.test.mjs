// `run --explain` and `run --trace`. tests/unit/trace_test.cpp holds the trace itself against the corpus.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { lines, loopsim, runSource, scratch } from './support.mjs';

/** The explanation, and the same with its wrapped lines joined. */
async function explain(t, source, flags = [], name = 'main.js') {
  const result = await runSource(t, source, ['--explain', ...flags], name);
  for (const line of lines(result.stdout)) {
    const wide = line.match(/\p{Script=Han}/gu) ?? [];
    assert.ok([...line].length + wide.length <= 80, line);
  }
  return { ...result, prose: result.stdout.replace(/\s+/g, ' ') };
}

async function trace(t, source, flags = []) {
  const cwd = scratch(t, { 'main.js': source });
  const result = await loopsim(['run', 'main.js', '--trace', 'out.json', ...flags], { cwd });
  const events = JSON.parse(fs.readFileSync(path.join(cwd, 'out.json'), 'utf8')).traceEvents;
  const lanes = events.filter(({ name }) => name === 'thread_name').map(({ args }) => args.name);
  return { ...result, events, lanes };
}

const hashes = `for (let i = 0; i < 5; i++)
  require('crypto').pbkdf2('a', 'b', 20000, 64, 'sha512', () => console.log('hash', i));`;
const race = "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));";

test('each line has its time, turn, phase, callback and cause', async (t) => {
  const { stdout, prose, status } = await explain(
    t,
    `setTimeout(function later() { console.log('timer'); process.exitCode = 3; }, 20);
     async function main() { await null; console.log('resumed'); }
     main().then(function done() { console.log('done'); });
     process.nextTick(() => console.log('tick'));`,
  );
  assert.equal(status, 3);
  assert.match(
    stdout,
    /^ +2\d\.\d\d +3 timers +setTimeout 20 ms → later\(\) +main\.js:1\n +2\d\.\d\d +3 timers +│ timer$/m,
  );
  assert.match(
    prose,
    /nextTick main\.js:4 .*│ tick .*await → main\(\) main\.js:2 .*│ resumed .*then → done\(\) main\.js:3/,
  );
  assert.match(prose, /sleeps \d+ ms, kept alive by setTimeout 20 ms \(main\.js:1\)/);
});

test('a scenario is explained by its steps', async (t) => {
  const steps = [{ op: 'setTimeout', ms: 5, do: [{ op: 'setImmediate', do: [{ op: 'log', text: 'a' }] }] }];
  assert.match(
    (await explain(t, JSON.stringify({ steps }), [], 's.json')).prose,
    /check setImmediate steps\[0\]\.do\[0\] .*│ a/,
  );
});

test('a late timer names what held it up', async (t) => {
  const source = `setTimeout(() => console.log('late'), 20);
    setTimeout(() => { const end = Date.now() + 100; while (Date.now() < end); }, 10);`;
  for (const runtime of ['node', 'chrome']) {
    const { prose } = await explain(t, source, ['--runtime', runtime]);
    assert.match(prose, /! [89]\d ms late: setTimeout 10 ms \(main\.js:2\) held the thread for (99|10\d) ms/);
  }
});

test('only a job that waits for a thread names those ahead of it', async (t) => {
  const { prose } = await explain(t, hashes);
  assert.match(prose, /hash 3 .*! waited [\d.]+ ms for a pool thread, behind 4 × pbkdf2 \(main\.js:2\) .*hash 4/);
  assert.equal(prose.split('for a pool thread').length, 2);
});

test("an ES module's promises come before its ticks", async (t) => {
  const source = "process.nextTick(() => console.log('tick'));\nPromise.resolve().then(() => console.log('promise'));";
  assert.match((await explain(t, source, [], 'main.mjs')).prose, /an ES module runs inside a microtask/);
  assert.doesNotMatch((await explain(t, source)).prose, /!/);
});

test('starvation is named, and an endless chain is told in a few lines', async (t) => {
  for (const again of ['process.nextTick(spin)', 'Promise.resolve().then(spin)']) {
    const source = `setImmediate(() => {});\nfunction spin() { ${again}; }\nspin();`;
    const { stdout, stderr, prose, status } = await explain(t, source, ['--max-callbacks', '5000']);
    assert.equal(status, 124);
    assert.match(stderr, /raise --max-callbacks/);
    assert.match(prose, /starvation: .* cannot get to setImmediate \(main\.js:1\)/);
    assert.ok(lines(stdout).length < 25, stdout);
  }
});

test('the end says what kept the process alive', async (t) => {
  const source = "setInterval(() => {}, 500).unref();\nrequire('net').createServer().listen(80);";
  assert.match(
    (await explain(t, source, ['--until', '50'])).prose,
    /kept alive by listening server \(main\.js:2\)\. $/,
  );
  assert.match((await explain(t, `${source.slice(0, -1)}.close();`)).prose, /unref or idle: setInterval 500 ms/);
});

test("a program's text stays text, and fits", async (t) => {
  const { stdout, stderr } = await explain(
    t,
    String.raw`console.log('\x1b[2Ja\rb'); console.error('\x1b]0;x\x07'); console.log('汉字'.repeat(50));
      setTimeout({ ['\x1b[1m' + 'f'.repeat(90)]() {} }['\x1b[1m' + 'f'.repeat(90)]); process.stdout.write('no newline');`,
    [],
    `${'长'.repeat(30)}.js`,
  );
  assert.doesNotMatch(stdout + stderr, /[^\n\P{Cc}]/u);
  assert.match(stdout, /│ \\x1B\[2Ja\\x0Db\n.*║ \\x1B\]0;x\\x07\n[^]*│ no newline\n/);
});

test('both views follow a schedule', async (t) => {
  const cwd = scratch(t, { 'main.js': race });
  const { orders } = JSON.parse((await loopsim(['explore', 'main.js', '--json'], { cwd })).stdout);
  assert.equal(orders.length, 2);
  for (const { schedule, stdout } of orders) {
    const explained = await explain(t, race, ['--schedule', schedule]);
    assert.deepEqual(explained.stdout.match(/(?<=^ +[\d.]+ .*│ ).*/gm), stdout);
    const { events } = await trace(t, race, ['--schedule', schedule]);
    assert.deepEqual(lines(events.map(({ name, args }) => (name === 'stdout' ? args.text : '')).join('')), stdout);
  }
});

test("a race's cause names its tasks by their APIs", async (t) => {
  const cwd = scratch(t, {
    'main.js': `const fs = require('fs');
    fs.stat('.', () => console.log('stat'));
    fs.access('.', () => console.log('access'));`,
  });
  assert.match((await loopsim(['explore', 'main.js'], { cwd })).stdout, /the fs\.stat from main\.js:2/);
});

/** Slices nest and never go back in time, and each arrow begins and ends inside one. */
function assertWellFormed(events) {
  const lanes = new Map();
  const arrows = new Map();
  for (const { ph, tid, ts, id } of events.filter((event) => 'BEstf'.includes(event.ph))) {
    const lane = lanes.get(tid) ?? { depth: 0, ts: 0 };
    assert.ok(ts >= lane.ts && (ph === 'B' || lane.depth > 0), `${ph} at ${ts} on ${tid}`);
    lanes.set(tid, { depth: lane.depth + ({ B: 1, E: -1 }[ph] ?? 0), ts });
    if (ph === 's') arrows.set(id, ts);
    else if (id) assert.ok(arrows.get(id) <= ts);
  }
  assert.ok([...lanes.values()].every(({ depth }) => depth === 0));
  assert.equal(events.filter(({ ph }) => ph === 'b').length, events.filter(({ ph }) => ph === 'e').length);
  assert.ok(events.some(({ ph }) => ph === 'f'));
}

test('a trace has lanes and arrows, and leaves the output alone', async (t) => {
  const source = `${hashes}
    const server = require('http').createServer((_, response) => response.end('"\\0')).listen(8080, async () => {
      console.log(await (await fetch('http://localhost:8080')).text());
      process.exit(2);
    });`;
  const { events, lanes, stdout, status } = await trace(t, source);
  assertWellFormed(events);
  for (const lane of ['main loop', 'pool thread 4', 'pool queue', 'network']) assert.ok(lanes.includes(lane), lane);
  assert.equal(status, 2);
  assert.equal(stdout, (await runSource(t, source)).stdout);
});

test("a page's trace has its frames", async (t) => {
  const source = 'requestAnimationFrame(() => requestAnimationFrame(() => {})); clearTimeout(setTimeout(() => {}));';
  const { events, lanes } = await trace(t, source, ['--runtime', 'chrome']);
  assertWellFormed(events);
  assert.ok(lanes.includes('frames'));
  assert.equal(events.filter(({ name }) => name === 'frame').length, 2);
});

test('real I/O is traced too', async (t) => {
  const { events, lanes } = await trace(t, "require('fs').readFile(__filename, () => {});", ['--io', 'real']);
  assertWellFormed(events);
  assert.ok(lanes.includes('pool thread 1'));
});

test('a trace that cannot be written is exit 125', async (t) => {
  for (const [file, reason] of [
    ['main.js', /overwrite/],
    ['no/such/folder.json', /No such file/],
  ]) {
    const { status, stderr, stdout } = await runSource(t, "console.log('ran')", ['--trace', file]);
    assert.deepEqual({ status, stdout }, { status: 125, stdout: '' });
    assert.match(stderr, reason);
  }
});

test('a message leads from one loop to another', async (t) => {
  const source = `const { Worker, isMainThread, parentPort } = require('worker_threads');
    if (isMainThread) new Worker(__filename).on('message', function hear(text) { console.log(text); });
    else setTimeout(() => parentPort.postMessage('hello'), 5);`;
  const { prose } = await explain(t, source);
  assert.match(
    prose,
    /worker 1 .*setTimeout 5 ms main\.js:3 .*main thread .*postMessage → hear\(\) main\.js:3 .*│ hello/,
  );
  const { events, lanes } = await trace(t, source);
  assertWellFormed(events);
  assert.ok(lanes.includes('worker 1 loop'));
  const laneOf = new Map(events.filter(({ ph }) => ph === 's').map(({ id, tid }) => [id, tid]));
  assert.ok(events.some(({ ph, id, tid }) => ph === 'f' && tid === 1 && laneOf.get(id) === 2));
});
