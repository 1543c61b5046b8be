import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shrink } from '../tools/fuzz/shrink.mjs';
import { binary, explore, node, root, scratch, withChromium } from './support.mjs';

for (const [kind, seeds, options] of [
  ['node', '1-12', {}],
  ['chrome', '1-8', withChromium],
]) {
  test(`random programs ${seeds} print what is predicted in ${kind}`, options, async () => {
    const settings = { cwd: root, env: { PATH: process.env.PATH, LOOPSIM: binary }, timeout: 140_000 };
    const { stdout, stderr, status } = await node(['tools/fuzz.mjs', kind, seeds, '--no-shrink'], settings);
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /^[1-9]\d* agreed/m);
  });
}

test('a mismatch shrinks to the statements that matter', async () => {
  const whichFail = async (sources) => sources.map((source) => /x\(\)[^]*y\(\)/.test(source));
  assert.equal(
    (await shrink('a();\nf(() => { b(); x(); });\nc();\ny();\n', whichFail)).trim(),
    'f(() => { x(); });\ny();',
  );
});

test('page seeds 99 and 172: after a frame, an idle callback may beat a 1 ms timer', async (t) => {
  const source = `requestAnimationFrame(() => {
    requestIdleCallback(() => console.log('idle'));
    setTimeout(() => console.log('timer'), 1);
  });`;
  const { orders } = await explore(['a.js', '--runtime', 'chrome'], scratch(t, { 'a.js': source }));
  assert.deepEqual(orders.map(({ stdout }) => stdout.join()).sort(), ['idle,timer', 'timer,idle']);
});
