// Node's timers in numbers, where the loop sorts and fetches them in batches.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { order, runSource } from './support.mjs';

for (const runtime of ['node10', 'node24']) {
  test(`${runtime} runs a crowd of timers by deadline, while others come and go`, async (t) => {
    const source = `
      const spacing = 100, count = 12000, start = Date.now(), timers = [], cleared = new Set();
      let x = 1, last = 0, ran = 0, faults = 0;
      const random = () => (x = (x * 48271) % 2147483647) % count;
      function set(id, due, after) {
        timers[id] = setTimeout(() => {
          if (due < last || cleared.has(id) || Date.now() - start < due * spacing) faults++;
          last = due, ran++, timers[id] = null;
          const other = random();
          if (id % 3 === 0 && timers[other]) clearTimeout(timers[other]), cleared.add(other);
          if (id % 5 === 0 && id < count) set(timers.length, due + other + 1, other + 1);
        }, after * spacing);
      }
      for (let id = 0, due; id < count; id++) set(id, (due = random() + 1), due);
      process.on('exit', () => console.log(faults, ran + cleared.size === timers.length, cleared.size > 1000));`;
    assert.deepEqual(order(await runSource(t, source, ['--runtime', runtime])), { stdout: ['0 true true'], exit: 0 });
  });
}

test('a new _idleTimeout, which Node would heed, is refused', async (t) => {
  const { status, stderr } = await runSource(t, 'const t = setTimeout(() => {}, 50); t._idleTimeout = 5; t.refresh();');
  assert.match(stderr, /changing a timer's _idleTimeout/);
  assert.equal(status, 125);
});

test('a stack is the same whether or not another timer follows, and has no place in the library', async (t) => {
  const source = `
    const report = () => console.log(new Error().stack.split('\\n').filter((line) => line.includes('node:')).join());
    for (let count = 0; count < 2; count++) setTimeout(() => process.nextTick(report), 1);`;
  const frame = '    at runCallback (node:internal/ticks:1:1)';
  assert.deepEqual(order(await runSource(t, source)).stdout, [frame, frame]);
});
