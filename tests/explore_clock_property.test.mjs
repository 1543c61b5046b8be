// Random tests of a measured time. The search must list just what they give for the times that replays can show.
// For a longer run: SEEDS=1-500
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { explore, loopsim, scratch, seededRandom } from './support.mjs';

const [first, last] = (process.env.SEEDS ?? '1-15').split('-').map(Number);
// With more readings, the search no longer tries each at every whole millisecond.
const moreReadings = 'for (let round = 0; round < 8; round++) Date.now();\n';
const program = (now, shown) =>
  `const start = ${now};\nsetTimeout(() => { const ms = ${now} - start; console.log(${shown}); }, 10);`;

/** Leans both readings every way, by brute force. */
async function everyTime(t, now, runtime) {
  const cwd = scratch(t, { 'main.js': program(now, 'ms') });
  const times = new Set();
  for (const start of ['e900', 'l0', 'l500', 'l900']) {
    for (const end of ['e3000', 'e1000', ...[0, 1, 2, 3, 4, 5, 6, 9].map((ms) => `l${ms * 1000}`)]) {
      const flags = ['--runtime', runtime, '--schedule', `s1j5r0${start}r1${end}`];
      times.add(Number((await loopsim(['run', 'main.js', ...flags], { cwd })).stdout));
    }
  }
  return [...times];
}

/** An expression in `ms`. On a fine clock it keeps clear of the range's ends, and a window is `width` wide. */
function randomTest(random, width) {
  const below = (count) => Math.floor(random() * count);
  const oneOf = (...options) => options[below(options.length)]();
  const ms = width === 1 ? 'ms' : 'Math.round(ms)';
  const whole = () => (width === 1 ? 7 + below(12) : oneOf(...[5, 12, 13, 14, 20].map((value) => () => value)));
  const part = (at = whole() + (width === 1 ? 0 : below(4) / 10)) =>
    oneOf(
      () => `${ms} === ${whole()}`,
      () => `(ms > ${at - width / 2} && ms < ${at + width / 2})`,
      () => `Math.abs(ms - ${at}) < ${width / 2}`,
      () => `(ms - ${at - width / 2}) * (ms - ${at + width / 2}) < 0`,
      () => `Math.max(ms - ${at}, ${at} - ms) < ${width / 2}`,
      () => `${ms} % 10 === ${whole() % 10}`,
      () => `!(${ms} - ${whole()})`,
      () => `(${ms} & 15) === ${whole() & 15}`,
      () => `({ ${whole()}: true })[${ms}] === true`,
      () => `new Set([${whole()}]).has(${ms})`,
      () => `[${whole()}, ${whole()}].includes(${ms})`,
      () => `String(${ms}).endsWith('${whole() % 10}')`,
      () => `(() => { switch (${ms}) { case ${whole()}: return true; default: return false; } })()`,
      () => `Number.isSafeInteger(${ms} / ${whole()})`,
      () => `\`<\${${ms}}>\`.replace('${whole()}', '').length === 2`,
      () => `[${ms} - ${whole()}].map(Boolean)[0]`,
      () => `[${whole()}].every((wanted) => wanted - ${ms})`,
      () => `Math.max(...[ms - ${at}, 0, ${at} - ms]) < ${width / 2}`,
      () => `Uint8Array.of(${ms} - ${whole()})[0] < 1`,
      () => `((step) => Math.floor(${ms} / step) * step >= ${ms})(${whole()})`,
      () => `((top) => ${ms} * (2 * top - ${ms}) > top * top - 1)(${whole()})`,
      () =>
        `((list) => { for (let i = 0; i < ${ms}; i++) list.pop(); return list.pop() ?? false; })([true, ...Array(${whole()})])`,
    );
  return oneOf(part, () => `${part()} ? 'a' : ${part()} ? 'b' : 'c'`);
}

for (const [now, runtime, width] of [
  ['Date.now()', 'node', 1],
  ['performance.now()', 'node', 0.01],
  ['performance.now()', 'chrome', 0.1],
]) {
  describe(`${now} in ${runtime}`, () => {
    let sampled;
    for (let seed = first; seed <= last; seed++) {
      test(`seed ${seed}`, async (t) => {
        let times = await (sampled ??= everyTime(t, now, runtime));
        if (width < 1) {
          const [least, most] = [Math.min(...times), Math.max(...times)].map((ms) => Math.round(ms / width));
          times = Array.from({ length: most - least + 1 }, (_, index) => (least + index) * width);
        }
        const shown = randomTest(seededRandom(seed), width);
        const wanted = new Set(times.map(new Function('ms', `return String(${shown})`)));
        const found = await explore(
          ['main.js', '--runtime', runtime],
          scratch(t, { 'main.js': (seed % 3 ? moreReadings : '') + program(now, shown) }),
        );
        const listed = new Set(found.orders.map(({ stdout }) => stdout.join()));
        assert.deepEqual({ shown, complete: found.complete, listed }, { shown, complete: true, listed: wanted });
      });
    }
  });
}
