// Random programs with one possible order must print in loopsim what they print in the real Node.
// For a longer run or another release: SEEDS=1-2000 REAL_NODE=path/to/node node --test tests/property.test.mjs
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { randomProgram } from './random_program.mjs';
import { execute, loopsim, order, scratch } from './support.mjs';

const [first, last] = (process.env.SEEDS ?? '1-150').split('-').map(Number);
const realNode = process.env.REAL_NODE ?? process.execPath;
const major = parseInt((await execute(realNode, ['-p', 'process.versions.node'])).stdout);

describe(`random programs against Node ${major}`, { concurrency: 2 }, () => {
  for (let seed = first; seed <= last; seed++) {
    test(`seed ${seed}`, async (t) => {
      const { name, source } = randomProgram(seed, major);
      const cwd = scratch(t, { [name]: source });
      const real = await execute(realNode, [name], { cwd, timeout: 20_000 });
      const predicted = await loopsim(['run', name, '--runtime', `node${major}`], { cwd });
      assert.doesNotMatch(real.stderr, /SyntaxError|ReferenceError|TypeError/);
      assert.deepEqual(order(predicted), order(real));
    });
  }
});
