// `--io real`: the process around the program. tests/unit/backend_test.cpp has the backend's own contract.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { binary, lines, loopsim, runSource, scratch } from './support.mjs';

const real = ['--io', 'real'];

/** Runs a script whose world has a file. `printed()` waits for more output. */
function start(t, source) {
  const scenario = JSON.stringify({ script: 'main.js', world: { files: { 'in/数 据.txt': 'hello' } } });
  const cwd = scratch(t, { 'main.js': source, 's.json': scenario });
  const temporary = scratch(t);
  const child = spawn(binary, ['run', 's.json', ...real], { cwd, env: { TMPDIR: temporary } });
  t.after(() => child.kill('SIGKILL'));
  let stdout = '';
  child.stdout.on('data', (data) => (stdout += data));
  const ended = once(child, 'close').then(([status, signal]) => ({ stdout, status, signal }));
  return { child, cwd, ended, printed: () => once(child.stdout, 'data'), left: () => fs.readdirSync(temporary) };
}

test('world.files is a temporary working folder', async (t) => {
  const run = start(t, `console.log(require('fs').readFileSync('in/数 据.txt', 'utf8')); console.log(process.cwd())`);
  const [text, folder] = lines((await run.ended).stdout);
  assert.equal(text, 'hello');
  assert.match(path.basename(folder), /^loopsim-\w{6}$/);
  assert.deepEqual(run.left(), []);
  assert.deepEqual(fs.readdirSync(run.cwd), ['main.js', 's.json']);
});

test('the folder goes even if the process is killed', async (t) => {
  const run = start(t, `console.log('up'); setInterval(() => {}, 1000)`);
  await run.printed();
  assert.equal(run.left().length, 1);
  run.child.kill('SIGKILL');
  for (let tries = 0; tries < 200 && run.left().length > 0; tries++) await sleep(50);
  assert.deepEqual(run.left(), []);
});

test('a file outside the folder is not written', async (t) => {
  const TMPDIR = scratch(t);
  const cwd = scratch(t, { 's.json': JSON.stringify({ steps: [], world: { files: { 'a/../../out': '' } } }) });
  const { status, stderr } = await loopsim(['run', 's.json', ...real], { cwd, env: { TMPDIR } });
  assert.equal(status, 125);
  assert.match(stderr, /outside the working folder/);
  assert.deepEqual(fs.readdirSync(TMPDIR), []);
});

test('the date is real, and the environment inherited', async (t) => {
  const source = 'console.log(JSON.stringify([Date.now(), performance.timeOrigin, process.env]))';
  const options = { cwd: scratch(t, { 'main.js': source }), env: { A: '1', B: '2', TZ: 'Asia/Tokyo' } };
  const before = Date.now();
  const [now, origin, env] = JSON.parse((await loopsim(['run', 'main.js', ...real, '--env', 'B=3'], options)).stdout);
  assert.ok(before <= origin && origin <= now && now <= Date.now());
  assert.deepEqual(env, { A: '1', B: '3' });
});

test('a busy-wait really waits', async (t) => {
  const before = Date.now();
  assert.equal((await runSource(t, 'const end = Date.now() + 200; while (Date.now() < end);', real)).status, 0);
  assert.ok(Date.now() - before >= 200);
});

test('only a flag sets a limit', async (t) => {
  const loud = `console.log('x'.repeat(17 << 20))`;
  assert.equal((await runSource(t, loud, real)).status, 0);
  assert.equal((await runSource(t, loud, ['--max-output', '1', ...real])).status, 124);
});

const endless = {
  'waits in the loop': 'setInterval(() => {}, 1e6)',
  spins: 'for (;;);',
  'spins on promises': '(async () => { for (;;) await 0; })()',
  sleeps: 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1e6)',
  'has stopped listening': `process.on('SIGINT', Object).on('SIGTERM', Object).removeAllListeners('SIGINT').off('SIGTERM', Object);
    console.log('up'); setInterval(() => {}, 1e6)`,
};
for (const [index, [what, source]] of Object.entries(endless).entries()) {
  const signal = index % 2 ? 'SIGTERM' : 'SIGINT';
  test(`${signal} ends a program that ${what}`, async (t) => {
    const run = start(t, source.includes("'up'") ? source : `console.log('up'); ${source}`);
    await run.printed();
    run.child.kill(signal);
    assert.deepEqual(await run.ended, { stdout: 'up\n', status: null, signal });
    assert.deepEqual(run.left(), []);
  });
}

for (const flags of [real, ['--max-steps', '1e15']]) {
  test(`an interrupted run still writes its figures, with ${flags.join(' ')}`, async (t) => {
    const cwd = scratch(t, { 'main.js': `console.log('out'); console.error('up'); for (;;);` });
    const child = spawn(binary, ['run', 'main.js', '--stats', 'out.json', ...flags], { cwd });
    t.after(() => child.kill('SIGKILL'));
    await once(child.stderr, 'data');
    child.kill('SIGINT');
    assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
    assert.ok(JSON.parse(fs.readFileSync(path.join(cwd, 'out.json'))).loopDelayMs.max > 0);
  });
}

test("the program's own listener takes the signal", async (t) => {
  const source = `const timer = setInterval(() => {}, 1e6);
    process.on('SIGINT', (...args) => { console.log(...args); clearInterval(timer); });
    process.on('exit', () => console.log('exit'));
    console.log('up');`;
  const run = start(t, source);
  await run.printed();
  run.child.kill('SIGINT');
  assert.deepEqual(await run.ended, { stdout: 'up\nSIGINT 2\nexit\n', status: 0, signal: null });
});

test('check holds a real run to the golden of a virtual one', async (t) => {
  const steps = [{ op: 'readFile', path: 'a', as: 'text', do: [{ op: 'log', text: '{text}' }] }];
  const scenario = (a) => JSON.stringify({ runtime: ['node18', 'node'], world: { files: { a } }, steps });
  const cwd = scratch(t, { 'one.json': scenario('1'), 'two.json': scenario('2') });
  await loopsim(['check', '.', '--update'], { cwd });
  assert.equal((await loopsim(['check', '.', '--jobs', '1', ...real], { cwd })).stdout, '2 passed, 0 failed\n');
  fs.writeFileSync(path.join(cwd, 'two.json'), scenario('3'));
  assert.match((await loopsim(['check', '.', ...real], { cwd })).stdout, /-2\n\+3\n/);
});

test('a closed stdin is empty, and a closed stderr takes what it is given', (t) => {
  const source = "const fs = require('fs'); console.log([fs.readFileSync(0, 'utf8'), fs.writeSync(2, 'lost')])";
  const options = { cwd: scratch(t, { 'main.js': source }), encoding: 'utf8' };
  assert.equal(execFileSync('sh', ['-c', '"$0" run main.js --io real <&- 2>&-', binary], options), "[ '', 4 ]\n");
});

test('an endless program ends when nobody reads its output', async (t) => {
  const { child, ended, printed, left } = start(t, "setInterval(() => console.log('more'), 1)");
  await printed();
  child.stdout.destroy();
  assert.deepEqual([(await ended).status, left()], [125, []]);
});
