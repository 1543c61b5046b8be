// Holds the browser's loop against what Chromium printed. NAME.recorded lists the orders seen for the program NAME.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import esbuild from 'esbuild';
import {
  assertExplored,
  assertIsDefault,
  assertRecorded,
  explore,
  lines,
  loopsim,
  runSource,
  scratch,
} from './support.mjs';

const folder = path.join(import.meta.dirname, 'browser');
const beside = (file, extension) => path.join(folder, file.replace(/\.\w+$/, extension));
const ordersOf = (file) => JSON.parse(fs.readFileSync(beside(file, '.recorded'), 'utf8')).chrome.orders;
const inChrome = (t, source, ...flags) => runSource(t, source, ['--runtime', 'chrome', ...flags]);

/** Runs the source in a world, and gives its figures too. */
async function inWorld(t, world, source) {
  const cwd = scratch(t, {
    'main.js': source,
    's.json': JSON.stringify({ runtime: 'chrome', script: 'main.js', world }),
  });
  const { stdout } = await loopsim(['run', 's.json', '--stats', 'stats.json'], { cwd });
  return { printed: lines(stdout), figures: JSON.parse(fs.readFileSync(path.join(cwd, 'stats.json'), 'utf8')) };
}

for (const file of fs.readdirSync(folder).filter((name) => /^[^_].*\.(m?js|html)$/.test(name))) {
  test(file, async () => {
    const input = [beside(file, '.json'), path.join(folder, file)].find((each) => fs.existsSync(each));
    for (const runtime of ['chrome', 'browser']) {
      const result = await loopsim(['run', input, '--runtime', runtime]);
      assertRecorded(result, ordersOf(file), runtime);
      await assertIsDefault(result, [input, '--runtime', runtime]);
    }
    await assertExplored(input, ordersOf(file), 'chrome');
  });
}

test('only a change that is sure to show brings idle callbacks a frame apart', async (t) => {
  const page = (change) => `<style>.gone { display: none }</style><p id=shown><p id=gone class=gone><script>
    let left = 4;
    setTimeout(requestIdleCallback, 300, function chunk() {
      ${change};
      --left > 0 ? requestIdleCallback(chunk) : console.log('idle');
    });
    setTimeout(console.log, 410, 'timer');</script>`;
  const firstWith = async (change) => lines((await runSource(t, page(change), [], 'page.html')).stdout)[0];
  for (const change of ["shown.append('x')", 'shown.style.width = `${left}px`']) {
    assert.equal(await firstWith(change), 'idle', change);
  }
  for (const change of ["gone.append('x')", 'shown.dataset.left = left', 'shown.append(new Comment())']) {
    assert.equal(await firstWith(change), 'timer', change);
  }
});

// Chromium 156 printed this in 16 of 20 runs. There are too many other orders to search here.
test('frames that draw nothing leave an idle deadline standing, and a period begins at it', async (t) => {
  const source = `let rounds = 0;
    setTimeout(requestIdleCallback, 300, function round() {
      console.log('i');
      requestAnimationFrame(() => console.log('F'));
      if (++rounds < 7) requestIdleCallback(round);
    });`;
  assert.equal(lines((await inChrome(t, source)).stdout).join(''), 'iFiFiFiFiiFFiF');
});

test('a search asks whether the parser gives way only where that can show', async (t) => {
  const busy = "onload = () => console.log('load'); for (const end = Date.now() + 7; Date.now() < end; );";
  const timer = (ms) => `setTimeout(() => console.log('timer'), ${ms});`;
  const observer =
    'new MutationObserver((all) => console.log(all.length)).observe(document, { childList: true, subtree: true });';
  const cwd = scratch(t, {
    'alone.html': `<body><script>${timer(100)} ${busy}</script>`,
    'timer.html': `<body><script>${timer(0)} ${busy}</script>`,
    'head.html': `<script>${observer} ${busy}</script><body><p>`,
    'early.html': `<body><script>${busy}</script><script>${timer(0)}</script>`,
  });
  assert.equal((await explore(['alone.html'], cwd)).schedules, 1);
  for (const file of ['timer.html', 'head.html', 'early.html']) {
    assert.equal((await explore([file], cwd)).orders.length, 2, file);
  }
});

test("a search's default is what run prints where responses come within microseconds", async () => {
  for (const file of ['net-abort-rejects-without-a-task.js', 'net-xhr-endings-and-errors.js']) {
    const args = [path.join(folder, file), '--runtime', 'chrome'];
    await assertIsDefault(await loopsim(['run', ...args]), args);
  }
});

test("React's scheduler orders its tasks as in Chromium", async (t) => {
  const file = '_react_scheduler.js';
  const options = { entryPoints: [path.join(folder, file)], bundle: true, write: false, platform: 'browser' };
  assertRecorded(await inChrome(t, esbuild.buildSync(options).outputFiles[0].text), ordersOf(file), 'chrome');
});

test('a React app renders and answers clicks as in Chromium', async (t) => {
  const options = { entryPoints: [path.join(folder, '_react_app.js')], bundle: true, minify: true, write: false };
  const scenario = JSON.parse(fs.readFileSync(path.join(folder, '_react_app.json'), 'utf8'));
  const { printed } = await inWorld(t, scenario.world, esbuild.buildSync(options).outputFiles[0].text);
  assertRecorded({ stdout: `${printed.join('\n')}\n`, status: 0 }, ordersOf('_react_app.js'), 'chrome');
});

test('each runtime points to the other for what it lacks', async (t) => {
  assert.match((await inChrome(t, 'setImmediate(() => {})')).stderr, /setImmediate is Node's.*--runtime node/);
  assert.match((await inChrome(t, 'export {}')).stderr, /\.mjs file/);
  assert.match((await runSource(t, '<p>', ['--runtime', 'node'], 'a.html')).stderr, /cannot run a page.*chrome/);
  assert.match((await runSource(t, 'document.title')).stderr, /document is a browser's.*--runtime chrome/);
});

test('what is not modelled is there, and is refused by name', async (t) => {
  const { stdout, stderr, status } = await inChrome(
    t,
    'console.log(typeof AudioContext); try { new AudioContext() } catch {}',
  );
  assert.deepEqual({ stdout, status }, { stdout: 'function\n', status: 125 });
  assert.match(stderr, /main\.js:1: AudioContext is not modelled/);
});

test('an uncaught error is printed, and the page goes on', async (t) => {
  const { stdout, stderr, status } = await inChrome(t, 'setTimeout(console.log, 0, "on"); Promise.reject(1); null.x');
  assert.deepEqual({ stdout, status }, { stdout: 'on\n', status: 0 });
  assert.match(stderr, /^Uncaught TypeError: .*\n {4}at .*main\.js:1:\d+\nUncaught \(in promise\) 1\n$/);
});

test('an endless page stops at a limit', async (t) => {
  for (const again of ['queueMicrotask(f)', 'requestAnimationFrame(f)', 'setTimeout(f)', 'requestIdleCallback(f)']) {
    assert.equal((await inChrome(t, `(function f() { ${again} })()`, '--max-callbacks', '500')).status, 124, again);
  }
});

test('frames keep to the frame rate, and a long task drops some', async (t) => {
  const source = `let n = 0, last;
    requestAnimationFrame(function f(time) {
      if (last) console.log(Math.round(time - last));
      last = time;
      if (++n === 3) setTimeout(() => { for (const end = Date.now() + 110; Date.now() < end;); });
      if (n < 4) requestAnimationFrame(f);
    });`;
  const { printed, figures } = await inWorld(t, { frameRate: 50 }, source);
  assert.deepEqual(printed, ['20', '20', '20']);
  assert.deepEqual([figures.frames, figures.longTasks, figures.droppedFrames], [4, 1, 4]);
});

test('a hidden page has no frames, and wakes once a second', async (t) => {
  const source = `requestAnimationFrame(() => console.log('frame'));
    let n = 0;
    const say = () => console.log(Math.floor(performance.now() / 1000));
    const id = setInterval(() => { say(); if (++n === 3) clearInterval(id); }, 100);
    setTimeout(say);`;
  assert.deepEqual((await inWorld(t, { hidden: true }, source)).printed, ['0', '1', '2', '3']);
});
