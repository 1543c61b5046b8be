// What crypto and perf_hooks do with virtual time and the seed. tests/programs holds their results against Node's.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lines, runSource } from './support.mjs';

const figures = async (t, source) => lines((await runSource(t, source)).stdout).map(Number);
const assertNear = (actual, expected) =>
  assert.ok(Math.abs(actual / expected - 1) < 0.02, `${actual}, not ${expected}`);

test('random values come from the seed, or from the system in a real run', async (t) => {
  const draw = async (...flags) => (await runSource(t, 'console.log(crypto.randomUUID())', flags)).stdout;
  assert.equal(await draw('--seed', '7'), await draw('--seed', '7'));
  assert.notEqual(await draw('--seed', '7'), await draw('--seed', '8'));
  assert.notEqual(await draw('--io', 'real'), await draw('--io', 'real'));
});

test('a key blocks for longer with more iterations, more blocks and a slower digest', async (t) => {
  const [base, iterations, blocks, digest] = await figures(
    t,
    `for (const args of [[1e4, 32, 'sha256'], [2e4, 32, 'sha256'], [1e4, 65, 'sha256'], [1e4, 64, 'sha512']]) {
      const { pbkdf2Sync } = require('crypto'), start = performance.now();
      pbkdf2Sync('p', 's', ...args);
      console.log(performance.now() - start);
    }`,
  );
  assertNear(base, 1.5);
  assertNear(iterations, 2 * base);
  assertNear(blocks, 3 * base);
  assertNear(digest, 2.2 * base);
});

test('a key that nobody reads takes its virtual time, and is not computed', async (t) => {
  const source = `require('crypto').pbkdf2('p', 's', 2e9, 32, 'sha256', (error, key) => console.log(performance.now()))`;
  assertNear((await figures(t, source))[0], 300_000);
});

test('computed keys count towards the step limit, each once', async (t) => {
  const status = async (salt) => {
    const source = `for (let i = 0; i < 50; i++) require('crypto').pbkdf2Sync('p', ${salt}, 1e4, 32, 'sha256')`;
    return (await runSource(t, source, ['--max-steps', '10000000'])).status;
  };
  assert.equal(await status('`${i}`'), 124);
  assert.equal(await status("'same'"), 0);
});

test('loop delay and utilization follow virtual time', async (t) => {
  const [median, longest, utilization] = await figures(
    t,
    `const delay = require('perf_hooks').monitorEventLoopDelay();
    delay.enable();
    setTimeout(() => { for (const end = Date.now() + 1000; Date.now() < end; ); }, 2000);
    setTimeout(() => {
      console.log([delay.percentile(50) / 1e6, delay.max / 1e6, performance.eventLoopUtilization().utilization].join('\\n'));
    }, 4000);`,
  );
  assertNear(median, 10.1);
  assertNear(longest, 1005);
  assertNear(utilization, 0.25);
});
