// `check --watch`.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { binary, scratch } from './support.mjs';

const patience = { timeout: 60_000 };

/** Starts `check --watch` among these files. */
function watch(t, files, args) {
  const cwd = scratch(t, files);
  const child = spawn(binary, ['check', '--watch', ...args], { cwd, env: {} });
  t.after(() => child.kill('SIGKILL'));
  const output = createInterface(child.stdout)[Symbol.asyncIterator]();
  const at = (name) => path.join(cwd, name);
  return {
    child,
    at,
    /** All that the next round prints, on one line. A round that nothing called for shows up in the next assertion. */
    async round() {
      const printed = [];
      for (let line; !(line = (await output.next()).value).startsWith('watching');) if (line) printed.push(line);
      return printed.join(' / ');
    },
    /** As editors do: a new file takes the place of the old. */
    save(name, content) {
      fs.writeFileSync(at('.saving'), content);
      fs.mkdirSync(path.dirname(at(name)), { recursive: true });
      fs.renameSync(at('.saving'), at(name));
    },
  };
}

test('--watch follows all that a result rests on, but not its own writes', patience, async (t) => {
  const files = {
    's/a.js': `console.log(require('../lib/helper'), require('fs').readFileSync('data.txt', 'utf8'))`,
    's/b.json': '{ "script": "../app/main.js" }',
    's/c.js': `try { console.log(require('../later/on')) } catch {} require('fs').readdirSync('app');`,
    'app/main.js': 'console.log(1)',
    'lib/helper.js': 'module.exports = 1',
    'data.txt': '1',
    'later/.keep': '',
  };
  const { round, save, at, child } = watch(t, files, ['s', '--update', '--junit', 'junit.xml']);
  assert.match(await round(), /0 passed, 0 failed, 3 updated$/);
  const assertUpdates = async (changed, file, passed = 2) => {
    assert.equal(await round(), `changed: ${changed} / updated ${file} / ${passed} passed, 0 failed, 1 updated`);
  };

  for (const value of [2, 3]) {
    save('lib/helper.js', `module.exports = ${value}`);
    await assertUpdates('lib/helper.js', 's/a.js');
  }
  save('unrelated.js', '');
  fs.appendFileSync(at('data.txt'), '2');
  await assertUpdates('data.txt', 's/a.js');
  fs.appendFileSync(at('app/main.js'), ';console.log(2)');
  await assertUpdates('app/main.js', 's/b.json');
  save('s/b.json', '{ "steps": [] }');
  await assertUpdates('s/b.json', 's/b.json');
  save('later/on.js', 'module.exports = 1');
  await assertUpdates('later/on.js', 's/c.js');
  save('app/listed.txt', '');
  assert.equal(await round(), 'changed: app / 3 passed, 0 failed');
  fs.rmSync(at('golden/s/a.js.golden'));
  await assertUpdates('golden/s/a.js.golden', 's/a.js');
  save('s/new folder/deep/新.js', '');
  await assertUpdates('s/new folder/deep/新.js', 's/new folder/deep/新.js', 3);
  assert.match(fs.readFileSync(at('junit.xml'), 'utf8'), /tests="4"/);
  fs.rmSync(at('s/c.js'));
  assert.match(await round(), /^changed: s\/c\.js \/ orphaned golden .* \/ 3 passed, 0 failed, 1 orphaned$/);

  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'close'), [null, 'SIGINT']);
});

test('--watch keeps showing a failure, and outlives a file that goes and comes back', patience, async (t) => {
  const expecting = (exit) => JSON.stringify({ steps: [], expect: { exit } });
  const golden = 'loopsim golden 1\n\nruntime node24\norder\nexit 0\n';
  const files = { 'a.json': expecting(1), 'b.js': '', 'golden/a.json.golden': golden };
  const { round, save, at, child } = watch(t, files, ['a.json', 'b.js']);
  assert.match(await round(), /0 passed, 2 failed$/);
  save('golden/b.js.golden', golden);
  assert.match(await round(), /^changed: golden\/b\.js\.golden \/ FAIL a\.json .* 1 passed, 1 failed$/);
  fs.rmSync(at('a.json'));
  assert.match(String(await once(child.stderr, 'data')), /^loopsim: a\.json: No such file/);
  await round();
  save('a.json', expecting(0));
  assert.match(await round(), /^changed: a\.json.* \/ 2 passed, 0 failed$/);
});

test('--watch under real I/O does not follow what the program writes', patience, async (t) => {
  const program = `const fs = require('fs'); fs.readFileSync('log'); fs.appendFileSync('log', '.'); require('./_h');`;
  const { round, save, at } = watch(t, { 'a.js': program, '_h.js': '', log: '' }, ['.', '--io', 'real']);
  await round();
  save('_h.js', ';');
  assert.match(await round(), /^changed: _h\.js \//);
  assert.equal(fs.readFileSync(at('log'), 'utf8'), '..');
});
