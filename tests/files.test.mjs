// What the two file systems promise, and random file programs held against the real Node.
// For a longer run or another release: SEEDS=1-300 REAL_NODE=path/to/node node --test tests/files.test.mjs
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { randomFileProgram } from './random_file_program.mjs';
import { execute, lines, loopsim, order, runSource, scratch } from './support.mjs';

const [first, last] = (process.env.SEEDS ?? '1-20').split('-').map(Number);
const realNode = process.env.REAL_NODE ?? process.execPath;
const major = parseInt((await execute(realNode, ['-p', 'process.versions.node'])).stdout);

const contents = (folder) =>
  fs.readdirSync(folder, { recursive: true }).map((name) => [name, fs.lstatSync(path.join(folder, name)).ctimeMs]);

describe(`random file programs against Node ${major}`, () => {
  for (let seed = first; seed <= last; seed++) {
    test(`seed ${seed}`, async (t) => {
      const files = { 'main.js': randomFileProgram(seed, major), f: 'on disk', 'd/f': 'below' };
      const real = await execute(realNode, ['main.js'], { cwd: scratch(t, files), env: { UV_THREADPOOL_SIZE: '1' } });
      assert.equal(real.status, 0, real.stderr);

      const cwd = scratch(t, files);
      const before = contents(cwd);
      const command = ['run', 'main.js', '--runtime', `node${major}`, '--pool-size', '1'];
      assert.deepEqual(order(await loopsim(command, { cwd })), order(real));
      assert.deepEqual(contents(cwd), before);
      assert.deepEqual(order(await loopsim([...command, '--io', 'real'], { cwd })), order(real));
    });
  }
});

describe('virtual files', () => {
  const printed = async (t, source, flags) =>
    lines((await runSource(t, `const fs = require('fs'); ${source}`, flags)).stdout);

  test('look the same in any checkout, and follow the seed', async (t) => {
    const source = `fs.writeFileSync('new', 'x');
      console.log(JSON.stringify([fs.statSync(__filename), fs.statSync('new'), fs.openSync('new')]));
      console.log(fs.mkdtempSync(require('os').tmpdir() + '/x-'))`;
    const [one, again, other] = [
      await printed(t, source),
      await printed(t, source),
      await printed(t, source, ['--seed', '2']),
    ];
    assert.equal(one.length, 2);
    assert.deepEqual(one, again);
    assert.notEqual(one[1], other[1]);
    assert.equal(fs.existsSync(one[1]), false);
  });

  test('are dated by the virtual clock', async (t) => {
    const source = `setTimeout(() => { fs.writeFileSync('a', ''); console.log(fs.statSync('a').mtime.toISOString().slice(0, 19)) }, 60_000)`;
    assert.deepEqual(await printed(t, source), ['2025-01-01T00:01:00']);
  });

  test('take longer the larger they are', async (t) => {
    const source = `fs.writeFile('large', Buffer.alloc(50e6), () => console.log('large'));
      fs.writeFile('small', 'x', () => console.log('small')); setTimeout(() => console.log('timer'), 12)`;
    assert.deepEqual(await printed(t, source), ['small', 'timer', 'large']);
  });

  test('change when the job runs, though the loop is blocked', async (t) => {
    const source = `fs.write(1, 'pool\\n', () => {}); fs.mkdir('a', () => {}); const early = fs.existsSync('a');
      for (const end = Date.now() + 20; Date.now() < end; ); console.log(early, fs.existsSync('a'))`;
    assert.deepEqual(await printed(t, source), ['pool', 'false true']);
  });

  test('belong to an ordinary user', async (t) => {
    const source = `fs.writeFileSync('a', '', { mode: 0o444 }); fs.writeFile('a', 'x', (error) => console.log(error.code))`;
    assert.deepEqual(await printed(t, source), ['EACCES']);
  });

  test('stop the run before they fill the memory', async (t) => {
    const { status, stderr } = await runSource(
      t,
      `require('fs').writeFileSync('a', ''); require('fs').truncateSync('a', 1e12)`,
    );
    assert.equal(status, 124);
    assert.match(stderr, /more than 2 GB of files/);
  });

  for (const [source, name] of [
    [`watch('.')`, /fs\.watch is not modelled/],
    [`readFileSync('/dev/zero')`, /device or pipe \(\/dev\/zero\)/],
    [`readFile('/dev/zero', () => {})`, /device or pipe \(\/dev\/zero\)/],
  ]) {
    test(`refuse ${source}`, async (t) => {
      const { status, stderr } = await runSource(t, `require('fs').${source}`);
      assert.equal(status, 125);
      assert.match(stderr, name);
    });
  }
});
