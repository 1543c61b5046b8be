// `--stats`, and the budgets that `expect` puts on the same figures.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { loopsim, runSource, scratch } from './support.mjs';

const jobs = (times, ms) => ({ op: 'repeat', times, do: [{ op: 'pool', ms }] });
const block = (ms) => ({ op: 'block', ms });

async function statsOf(t, scenario, ...flags) {
  const cwd = scratch(t, { 's.json': JSON.stringify(scenario) });
  await loopsim(['run', 's.json', '--stats', 'out.json', ...flags], { cwd });
  return JSON.parse(fs.readFileSync(path.join(cwd, 'out.json'), 'utf8'));
}

/** The loop's own small costs come on top of the times that a scenario states. */
const about = (actual, expected, slack = 3) =>
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not about ${expected}`);

test('six jobs on four threads: two wait for one wave', async (t) => {
  const { virtualMs, pool, loopDelayMs } = await statsOf(t, { steps: [jobs(6, 100)] });
  about(virtualMs, 200);
  assert.deepEqual([pool.threads, pool.jobs, pool.queueDepth.max, pool.waitMs.p50], [4, 6, 2, 0]);
  about(pool.waitMs.max, 100, 0.1);
  about(pool.utilisation, 0.75, 0.02);
  assert.ok(loopDelayMs.max < 3);
});

test('each phase has its own time, and they add up', async (t) => {
  const steps = [
    block(10),
    { op: 'setTimeout', ms: 100, do: [block(20)] },
    { op: 'pool', ms: 200, do: [block(30), { op: 'setImmediate', do: [block(40)] }] },
  ];
  for (const runtime of ['node10', 'node24']) {
    const { virtualMs, phaseMs, loopDelayMs } = await statsOf(t, { runtime, steps });
    const expected = { main: 10, timers: 20, pending: 0, poll: 30, check: 40, close: 0, idle: 180 };
    assert.deepEqual(Object.keys(phaseMs), Object.keys(expected));
    for (const phase in expected) about(phaseMs[phase], expected[phase]);
    const total = Object.values(phaseMs).reduce((sum, ms) => sum + ms);
    about(total, virtualMs, 0.1);
    about(loopDelayMs.max, 70);
  }
});

test('the main script is a stretch of loop delay, however the run ends', async (t) => {
  about((await statsOf(t, { steps: [block(50)] })).loopDelayMs.max, 50);
  about((await statsOf(t, { steps: [block(50), { op: 'exit' }] })).loopDelayMs.max, 50);
  about((await statsOf(t, { steps: [block(50)] }, '--until', '20')).loopDelayMs.max, 20);
});

test('a job that never started has waited until the end, and no longer', async (t) => {
  const { pool } = await statsOf(t, { steps: [jobs(9, 100)] }, '--until', '60');
  about(pool.waitMs.max, 60);
  about(pool.utilisation, 1, 0.02);
  assert.equal(pool.queueDepth.max, 5);
});

test('the pool works on while the loop is blocked', async (t) => {
  const steps = [jobs(5, 10), block(100), jobs(4, 10), block(100), { op: 'exit' }];
  const { pool } = await statsOf(t, { steps });
  about(pool.waitMs.max, 10, 0.1);
  assert.equal(pool.queueDepth.max, 1);
  about(pool.utilisation, 90 / 800, 0.01);
});

test('real I/O has the same figures', async (t) => {
  const scenario = { world: { poolSize: 1 }, steps: [jobs(2, 100), block(30)] };
  const [simulated, real] = [await statsOf(t, scenario), await statsOf(t, scenario, '--io', 'real')];
  const names = (stats) => JSON.stringify(stats).replace(/:[\d.]+/g, '');
  assert.equal(names(real), names(simulated));
  assert.ok(real.virtualMs >= 200 && real.loopDelayMs.max >= 30 && real.pool.waitMs.max > 0, JSON.stringify(real));
  assert.ok(real.pool.utilisation > 0 && real.pool.utilisation <= 1);
});

test('- is a table on stderr, and a wrong path stops the run before it starts', async (t) => {
  const table = await runSource(t, 'console.log(1)', ['--stats', '-']);
  assert.equal(table.stdout, '1\n');
  assert.match(table.stderr, /^pool\.waitMs +p50 0 +p99 0 +max 0$/m);
  for (const wrong of ['absent/out.json', './main.js']) {
    const { stdout, status } = await runSource(t, 'console.log(1)', ['--stats', wrong]);
    assert.deepEqual([stdout, status], ['', 125]);
  }
});

test('a budget fails the check with the figure and the limit', async (t) => {
  const expect = { poolWaitMs: 50, loopDelayMs: { p50: 30, max: 10 } };
  const cwd = scratch(t, {
    'pool.json': JSON.stringify({ steps: [jobs(6, 100)], expect }),
    'loop.json': JSON.stringify({ steps: [block(20)], expect }),
  });
  const { stdout, status } = await loopsim(['check', '.', '--update'], { cwd });
  assert.equal(status, 1);
  assert.match(stdout, /expect\.poolWaitMs: pool\.waitMs\.max is (99\.9|100)[\d.]*, over the budget of 50\n/);
  assert.match(stdout, /expect\.loopDelayMs\.max: loopDelayMs\.max is 2[\d.]+, over the budget of 10\n/);
  assert.equal(stdout.match(/over the budget/g).length, 2);
  assert.equal((await loopsim(['check', 'pool.json', '--update', '--pool-size', '6'], { cwd })).status, 0);
});
