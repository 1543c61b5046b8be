// What tests/browser cannot record: real I/O, the search, how a run ends, and the scenario steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lines, loopsim, root, scratch } from './support.mjs';

const start = 'const start = (source) => new Worker(URL.createObjectURL(new Blob([source])));';
const inChrome = (t, source, command, ...flags) =>
  loopsim([command, 'main.js', '--runtime', 'chrome', ...flags], { cwd: scratch(t, { 'main.js': start + source }) });

for (const io of ['virtual', 'real']) {
  test(`a run ends once no loop has work, under ${io} I/O`, async (t) => {
    const source = `start('onmessage = () => {}'); start('close()');
      const busy = start('postMessage(0); for (;;);');
      busy.onmessage = () => busy.terminate();
      const echo = start('onmessage = ({ data }) => data < 20 ? postMessage(data + 1) : setTimeout(console.log, 50, data)');
      echo.onmessage = ({ data }) => echo.postMessage(data);
      echo.postMessage(0);`;
    assert.deepEqual(await inChrome(t, source, 'run', '--io', io).then(({ stdout, status }) => [stdout, status]), [
      '20\n',
      0,
    ]);
  });
}

test('a worker that never ends stops at a limit, or at --until', async (t) => {
  const source = `start('setInterval(postMessage, 100, "tick")').onmessage = ({ data }) => console.log(data);`;
  assert.equal((await inChrome(t, source, 'run', '--max-callbacks', '50')).status, 124);
  const { stdout, status } = await inChrome(t, source, 'run', '--until', '350');
  assert.deepEqual([lines(stdout).length, status], [3, 0]);
});

test("a search lists a reply's places among timers, and keeps each worker's order", async (t) => {
  const source = `start('postMessage(1); postMessage(2)').onmessage = ({ data }) => console.log(data);
    setTimeout(console.log, 10, 'near'); setTimeout(console.log, 200, 'far');`;
  const { complete, orders } = JSON.parse((await inChrome(t, source, 'explore', '--json')).stdout);
  const found = orders.map(({ stdout }) => stdout.join(' ')).sort();
  assert.deepEqual([complete, found], [true, ['1 2 near far', '1 near 2 far', 'near 1 2 far']]);
});

test('the worker steps print the same in Node and in Chrome', async (t) => {
  const log = (text) => ({ op: 'log', text });
  const answer = [
    { op: 'block', ms: 5 },
    { op: 'send', text: 'got {x}' },
    { op: 'setTimeout', ms: 100, do: [{ op: 'throw', message: 'broken' }] },
  ];
  const steps = [
    {
      op: 'worker',
      id: 'w',
      as: 'y',
      do: [{ op: 'receive', once: true, as: 'x', do: answer }],
      onMessage: [log('{y}')],
      catch: [log('caught {y}')],
    },
    { op: 'send', to: 'w', text: 'const ownFile = process.argv[1];' },
  ];
  for (const module of [false, true]) {
    const cwd = scratch(t, { 's.json': JSON.stringify({ module, steps }) });
    for (const runtime of ['node', 'chrome']) {
      const { stdout } = await loopsim(['run', 's.json', '--runtime', runtime], { cwd });
      assert.deepEqual(lines(stdout), ['got const ownFile = process.argv[1];', 'caught broken'], runtime);
    }
  }
});

test("--explain does not name Node's module for a scenario's Web Worker", async () => {
  const scenario = 'scenarios/browser/heavy-work-in-a-web-worker.json';
  const { stdout, stderr } = await loopsim(['run', scenario, '--explain'], { cwd: root });
  assert.match(stdout + stderr, / in Worker /);
  assert.doesNotMatch(stdout + stderr, /worker_threads|parentPort/);
});
