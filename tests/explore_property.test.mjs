// The search against the real Node, and against itself without its reductions. For a longer run: SEEDS=1-500
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { racyProgram } from './racy_program.mjs';
import { explore, loopsim, node, order, scratch } from './support.mjs';

const [first, last] = (process.env.SEEDS ?? '1-20').split('-').map(Number);
const outputs = ({ orders }) => orders.map(({ stdout }) => stdout.join()).sort();

for (let seed = first; seed <= last; seed++) {
  describe(`seed ${seed}`, () => {
    const files = { 'main.js': racyProgram(seed, 4) };

    test('every order that Node prints is listed', async (t) => {
      const cwd = scratch(t, files);
      // A loaded machine stalls for far longer than the default jitter.
      const found = await explore(['main.js', '--jitter', '2000'], cwd);
      assert.ok(found.complete);
      for (let run = 0; run < 6; run++) {
        const seen = order(await node(['main.js'], { cwd })).stdout.join();
        assert.ok(outputs(found).includes(seen), `${seen} is missing for\n${files['main.js']}`);
      }
    });

    test('merging loses and adds no order; the default is the plain run; the last replays', async (t) => {
      const cwd = scratch(t, files);
      const found = await explore(['main.js'], cwd);
      const unmerged = await explore(['main.js', '--unmerged'], cwd);
      assert.ok(found.complete && unmerged.complete);
      assert.deepEqual(outputs(found), outputs(unmerged), files['main.js']);
      assert.deepEqual(order(await loopsim(['run', 'main.js'], { cwd })).stdout, found.orders[0].stdout);
      const { stdout, schedule } = found.orders.at(-1);
      assert.deepEqual(order(await loopsim(['run', 'main.js', '--schedule', schedule], { cwd })).stdout, stdout);
    });
  });
}
