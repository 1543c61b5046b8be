// The search against the real Node, and against itself without its reductions. For a longer run: SEEDS=1-500
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { racyProgram } from './racy_program.mjs';
import { explore, loopsim, node, order, scratch, seededRandom } from './support.mjs';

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

// `run` does not look for a race among timers that lie far apart, so this holds that judgement against the search.
test('run hints at a race between two timers exactly where explore finds one', async (t) => {
  const random = seededRandom(first);
  const verdicts = new Set();
  for (let round = 0; round < 24; round++) {
    const [rounds, gap] = [Math.floor(random() ** 2 * 3e6), Math.floor(random() ** 2 * 150)];
    const work = `for (let round = 0; round < ${rounds}; round++);`;
    const rival = `setTimeout(() => console.log('rival'), ${200 + gap});`;
    const second = "setTimeout(() => console.log('second'), 100);";
    const cwd = scratch(t, { 'main.js': `${rival} setTimeout(() => { ${work} ${second} }, 100);` });
    const args = ['main.js', '--runtime', round % 2 ? 'chrome' : 'node', '--jitter', round % 3 ? '5' : '60'];
    const hasRace = (await explore(args, cwd)).orders.length > 1;
    assert.equal(/a race can change/.test((await loopsim(['run', ...args], { cwd })).stderr), hasRace);
    verdicts.add(hasRace);
  }
  assert.equal(verdicts.size, 2);
});
