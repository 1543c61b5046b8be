// What `emit` prints must do in the real Node what the scenario does in loopsim.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { lines, loopsim, node, order, root, scratch } from './support.mjs';

const log = (text) => ({ op: 'log', text });

/** Emits the scenario, and gives a function that runs it in the real Node and checks that it leaves nothing behind. */
async function emitted(t, file, ...flags) {
  const { stdout: source, stderr, status } = await loopsim(['emit', file, ...flags]);
  assert.equal(status, 0, stderr);
  const name = `main${source.match(/Save it as a (\.\w+) file/)[1]}`;
  const [cwd, TMPDIR] = [scratch(t, { [name]: source }), scratch(t)];
  return async () => {
    const result = await node([name], { cwd, env: { PATH: process.env.PATH, TMPDIR } });
    assert.deepEqual([...fs.readdirSync(TMPDIR), ...fs.readdirSync(cwd)], [name]);
    return order(result);
  };
}

const saved = (t, scenario, files) => path.join(scratch(t, { 's.json': JSON.stringify(scenario), ...files }), 's.json');

// Their lines come in more than one order, so only what they print is compared, and their `before` pairs.
const racing = new Set(['timeout-races-immediate', 'six-jobs-four-threads', 'two-workers-race']);
// It prints the time.
const timed = new Set(['block-delays-a-timer']);

for (const name of fs.globSync('scenarios/**/*.json', { cwd: root })) {
  const file = path.join(root, name);
  const { runtime = 'node', expect = {} } = JSON.parse(fs.readFileSync(file, 'utf8'));
  if (![runtime].flat().some((each) => /^node(24)?$/.test(each))) continue;
  const stem = path.basename(name, '.json');
  const essence = ({ stdout, exit }) => {
    if (timed.has(stem)) return { stdout: stdout.map((line) => line.replace(/\d+/g, '')), exit };
    if (!racing.has(stem)) return { stdout, exit };
    const pairs = (expect.before ?? []).map(([first, second]) => stdout.indexOf(first) < stdout.indexOf(second));
    return { stdout: stdout.toSorted(), pairs, exit };
  };
  test(`real Node prints what ${name} does`, async (t) => {
    const predicted = essence(order(await loopsim(['run', file, '--runtime', 'node'])));
    const run = await emitted(t, file, '--runtime', 'node');
    // A busy machine can stall Node for longer than the gap between two timers.
    let real = essence(await run());
    for (let retry = 0; retry < 4 && !isDeepStrictEqual(real, predicted); retry++) real = essence(await run());
    assert.deepEqual(real, predicted);
  });
}

for (const module of [false, true]) {
  test(`pool and block really take their time, in ${module ? 'a module' : 'a script'}`, async (t) => {
    const clock = { op: 'clock', as: 'ms', do: [log('{ms}')] };
    const steps = [
      { op: 'pool', ms: 100, do: [clock] },
      { op: 'pool', ms: 50, do: [clock] },
      { op: 'block', ms: 30 },
      clock,
    ];
    const run = await emitted(t, saved(t, { module, steps }), '--pool-size', '1');
    const times = (await run()).stdout.map(Number);
    assert.ok(times[0] >= 29 && times[1] >= 99 && times[2] >= 149, `${times}`);
  });
}

test('the end of the run does not wait for the pool, and calls no exit listener', async (t) => {
  const steps = [
    { op: 'on', event: 'exit', do: [log('exit')] },
    { op: 'repeat', times: 6, do: [{ op: 'pool', ms: 1e6 }] },
  ];
  const run = await emitted(t, saved(t, { world: { untilMs: 50, files: { a: '' } }, steps }));
  assert.deepEqual(await run(), { stdout: [], exit: 0 });
});

test('any text stays text', async (t) => {
  const text = 'x\rprocess.exit(3)\u2028process.exit(4)\nprocess.exit(5) */ \'"`${a} {} 字 loopsim:steps';
  const world = { files: { "a b/'字'.txt": text }, env: { [`'`]: text } };
  const steps = [log(text), { op: 'readFile', path: "a b/'字'.txt", as: 'read', do: [log('{read}')] }];
  const run = await emitted(t, saved(t, { description: text, world, steps }));
  assert.deepEqual(await run(), { stdout: lines(`${text}\n${text}\n`), exit: 0 });
});

test('a script runs as the main module, in its world', async (t) => {
  const source = `console.log(require.main === module, process.env.A, require('fs').readFileSync('b', 'utf8'))`;
  const file = saved(t, { script: 'app.js', world: { env: { A: '1' }, files: { b: '2' } } }, { 'app.js': source });
  assert.deepEqual(await (await emitted(t, file))(), { stdout: ['true 1 2'], exit: 0 });
  assert.equal((await loopsim(['emit', path.join(file, '../app.js')])).status, 125);
});

test('for a browser it is a page, in which any text stays text', async (t) => {
  const text = '</title></script><!-- &amp;';
  const steps = [{ op: 'block', ms: 1 }, log(text)];
  const { stdout: page } = await loopsim(['emit', saved(t, { runtime: 'chrome', description: text, steps })]);
  assert.equal(page.match(/<\/title|<\/script|<!--/g).length, 3);
  const script = page.match(/<script>([^]*)<\/script>/)[1];
  assert.equal((await node(['-e', script])).stdout, `${text}\n`);
  const withPool = saved(t, { runtime: 'chrome', steps: [{ op: 'pool', ms: 1 }] });
  assert.equal((await loopsim(['emit', withPool])).status, 125);
});

test("the world's routes are served", async (t) => {
  const network = [
    { url: 'http://localhost:8123/*', body: 'any' },
    { url: 'http://localhost:8123/a', method: 'POST', body: 'posted', latencyMs: 20 },
    { url: 'http://localhost:8123/gone', fail: 'close' },
  ];
  const ask = (path, method, ...then) => {
    const after = [log('{text}'), ...then];
    return { op: 'request', url: `http://localhost:8123${path}`, method, as: 'text', do: after, catch: after };
  };
  const file = saved(t, { world: { network }, steps: [ask('/a', 'GET', ask('/a?b', 'POST', ask('/gone', 'GET')))] });
  const expected = { stdout: ['any', 'posted', 'socket hang up'], exit: 0 };
  assert.deepEqual(await (await emitted(t, file))(), expected);
  assert.deepEqual(order(await loopsim(['run', file])), expected);
});
