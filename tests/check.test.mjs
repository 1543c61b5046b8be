import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { binary, execute, loopsim, scratch } from './support.mjs';

const printing = (...lines) => ({ steps: lines.map((text) => ({ op: 'log', text })) });
const stuck = `/(a+)+$/.exec('${'a'.repeat(60)}b');`;

/** A scratch folder to run `check` in. Content that is not text is written as JSON. */
function workspace(t, files) {
  const asText = (content) => (typeof content === 'string' ? content : JSON.stringify(content));
  const root = scratch(t, Object.fromEntries(Object.entries(files).map(([name, content]) => [name, asText(content)])));
  const at = (name) => path.join(root, name);
  return {
    root,
    at,
    has: (name) => fs.existsSync(at(name)),
    read: (name) => fs.readFileSync(at(name), 'utf8'),
    write: (name, content) => fs.writeFileSync(at(name), asText(content)),
    goldens: (under = 'golden') => fs.globSync('**/*.golden', { cwd: at(under) }).sort(),
    /** Holds `check` to an exit code, and returns all that it printed. */
    async check(args, expectedStatus, cwd = '.') {
      const { stdout, stderr, status } = await loopsim(['check', ...args], { cwd: at(cwd) });
      assert.equal(status, expectedStatus, stdout + stderr);
      return stdout + stderr;
    },
  };
}

test('only --update writes, and only what changed; a difference gives a diff', async (t) => {
  const folder = workspace(t, { 's/a.json': printing('one', 'two') });
  assert.match(await folder.check(['s'], 1), /missing golden/);
  assert.ok(!folder.has('golden'));
  assert.match(await folder.check(['s', '--update'], 0), /updated s\/a\.json/);

  const golden = 'golden/s/a.json.golden';
  const converted = folder.read(golden).replaceAll('\n', '\r\n');
  folder.write(golden, converted);
  assert.equal(await folder.check(['s', '--update'], 0), '1 passed, 0 failed\n');
  folder.write('s/a.json', printing('one', 'three'));
  assert.match(await folder.check(['s'], 1), /\n@@ -1,2 \+1,2 @@\n one\n-two\n\+three\n/);
  assert.equal(folder.read(golden), converted);
});

test('a changed exit code fails, and shows stderr', async (t) => {
  const folder = workspace(t, { 'a.js': '' });
  await folder.check(['a.js', '--update'], 0);
  folder.write('a.js', 'throw new Error("the cause")');
  assert.match(await folder.check(['a.js'], 1), /exit code 1, but the golden has exit code 0[^]*the cause/);
});

test('a file has one golden, however it is named', async (t) => {
  const folder = workspace(t, { 'work/s/a.js': '', 'work/s/a.json': printing(), 'other/a.js': '' });
  await folder.check(['s', '../other', '--update'], 0, 'work');
  const names = ['./s/a.js', 's/../s/', folder.at('work/s/a.js'), folder.at('other/a.js'), '.', '..'];
  assert.equal(await folder.check(names, 0, 'work'), '3 passed, 0 failed\n');
  assert.deepEqual(folder.goldens('work/golden'), ['@up/other/a.js.golden', 's/a.js.golden', 's/a.json.golden']);
});

test('a folder stands for its scenarios, and the programs that none of them names', async (t) => {
  const passedOver = ['_helper.js', '.hidden/a.js', 'node_modules/a/a.js', 'tsconfig.json', 'notes.txt'];
  const folder = workspace(t, {
    ...Object.fromEntries(passedOver.map((name) => [name, 'not valid'])),
    'package.json': {},
    'a.json': { script: 'src/named.js' },
    'src/named.js': '',
    'src/bare.mjs': '',
  });
  await folder.check(['.', '--update'], 0);
  assert.deepEqual(folder.goldens(), ['a.json.golden', 'src/bare.mjs.golden']);
});

test('finding nothing fails, and bad usage is 125', async (t) => {
  const folder = workspace(t, { 'empty/notes.txt': '', 'a.js': '' });
  assert.match(await folder.check(['empty'], 1), /nothing to check/);
  assert.match(await folder.check(['absent'], 125), /absent: No such file/);
  for (const flag of ['--jobs=0', '--shard=0/2', '--shard=3/2', '--shard=1', '--runtime=node9', '--golden=a.js']) {
    await folder.check(['a.js', flag], 125);
  }
});

test('orphans under the checked folders are reported, and kept', async (t) => {
  const folder = workspace(t, { 'a/kept.js': '', 'a/gone.js': '', 'a/_named.js': '', 'b/gone.js': '' });
  await folder.check(['a', 'b', 'a/_named.js', '--update'], 0);
  for (const name of ['a/gone.js', 'b/gone.js']) fs.rmSync(folder.at(name));
  const report = 'orphaned golden golden/a/gone.js.golden\n1 passed, 0 failed, 1 orphaned\n';
  assert.equal(await folder.check(['a', '--update'], 0), report);
  assert.equal(folder.goldens().length, 4);
});

test('--update never makes a failed expect pass', async (t) => {
  const cases = [
    [{ stdout: ['a'] }, /expect\.stdout[^]*\+b/],
    [{ exit: 2 }, /expect\.exit is 2/],
    [{ before: [['b', 'a']] }, /"b" \(line 2\) does not come before "a" \(line 1\)/],
    [{ before: [['a', 'c']] }, /"c" is never printed/],
    [{ deterministic: false }, /only one order/],
  ];
  for (const [expect, complaint] of cases) {
    const folder = workspace(t, { 'a.json': { ...printing('a', 'b'), expect } });
    assert.match(await folder.check(['a.json', '--update'], 1), complaint);
    assert.ok(!folder.has('golden'));
  }
});

test('each runtime has its own section, which updating another leaves alone', async (t) => {
  const folder = workspace(t, { 'a.json': { ...printing('old'), runtime: ['node10', 'node', 'node24'] } });
  await folder.check(['a.json', '--update'], 0);
  folder.write('a.json', printing('new'));
  await folder.check(['a.json', '--update', '--runtime', 'node24'], 0);
  const sections = [
    'runtime node10\nsearch all\norder\n| old\nexit 0\n',
    'runtime node24\nsearch all\norder\n| new\nexit 0\n',
  ];
  assert.equal(folder.read('golden/a.json.golden'), ['loopsim golden 2\n', ...sections].join('\n'));
  assert.match(await folder.check(['a.json', '--runtime', 'node18'], 1), /node18: missing golden/);
});

test('--update repairs a damaged golden, but keeps one from a later version', async (t) => {
  const folder = workspace(t, { 'a.js': '', 'golden/a.js.golden': '<<<<<<< ours' });
  assert.match(await folder.check(['a.js'], 1), /a\.js\.golden:1: damaged/);
  await folder.check(['a.js', '--update', '--runtime', 'node18'], 1);
  await folder.check(['a.js', '--update'], 0);
  folder.write('golden/a.js.golden', 'loopsim golden 3\n');
  assert.match(await folder.check(['a.js', '--update'], 1), /newer loopsim/);
});

test('a golden holds in another checkout, though the program prints its path', async (t) => {
  const folder = workspace(t, { 'one/a.mjs': 'console.log(new Error().stack, import.meta.url, import.meta.dirname)' });
  await folder.check(['.', '--update'], 0, 'one');
  fs.renameSync(folder.at('one'), folder.at('two 字'));
  await folder.check(['.'], 0, 'two 字');
});

test('--until ends a program that would go on, and the golden says so', async (t) => {
  const folder = workspace(t, { 'a.js': 'setInterval(() => console.log("round"), 100)' });
  await folder.check(['a.js', '--until', '250', '--update'], 0);
  assert.match(folder.read('golden/a.js.golden'), /order\n\| round\n\| round\nstopped at until\n/);
  await folder.check(['a.js', '--until', '250'], 0);
});

test('a bad or runaway file fails alone, and gets no golden', async (t) => {
  const folder = workspace(t, {
    'a-broken.json': '{',
    'b-memory.js': 'new Array(1e9).fill(0)',
    'c-output.js': 'for (;;) console.log("x".repeat(1e5))',
    'd-page.html': '<script>new AudioContext()</script>',
    'e-refused.js': 'require("child_process").spawn("true")',
    'f-fine.js': 'console.log("fine")',
  });
  const printed = await folder.check(['.', '--update', '--jobs', '1', '--max-memory', '64'], 1);
  assert.match(printed, /FAIL b-memory\.js\n.*memory/);
  assert.match(printed, /0 passed, 5 failed, 1 updated/);
  assert.deepEqual(folder.goldens(), ['f-fine.js.golden']);
});

test('--timeout stops what no counted limit can', async (t) => {
  const folder = workspace(t, { 'a.js': stuck, 'b.js': '' });
  assert.match(await folder.check(['.', '--update', '--timeout', '1'], 1), /a\.js\n.*after 1 s[^]*updated b\.js/);
});

test('the report is the same for any number of jobs, and shards cover each file once', async (t) => {
  const names = Array.from({ length: 20 }, (_, index) => `${index + 10}.js`);
  const folder = workspace(t, Object.fromEntries(names.map((name) => [name, ''])));
  folder.write('10.js', 'for (let i = 0; i < 1e7; i++);');
  assert.equal(await folder.check(['.', '--jobs', '4'], 1), await folder.check(['.', '--jobs', '1'], 1));
  const shards = await Promise.all(['1/3', '2/3', '3/3'].map((part) => folder.check(['.', '--shard', part], 1)));
  assert.deepEqual(
    shards
      .join('')
      .match(/(?<=FAIL ).*/g)
      .sort(),
    names,
  );
});

test('shards split the files, the JUnit cases and the orphans between them', async (t) => {
  const names = ['a.js', 'b/c.js', 'b/d.json', 'e.js', 'gone 1.js', 'gone 2.js'];
  const cwd = scratch(t, Object.fromEntries(names.map((name) => [name, name.endsWith('n') ? '{"steps":[]}' : ''])));
  for (const part of ['1/2', '2/2']) await loopsim(['check', '.', '--update', '--shard', part], { cwd });
  for (const name of names.splice(4)) fs.rmSync(path.join(cwd, name));

  for (const count of [3, 5]) {
    const cases = [];
    const orphans = [];
    for (let index = 1; index <= count; index++) {
      const { stdout, status } = await loopsim(['check', '.', `--shard=${index}/${count}`, '--junit=out.xml'], { cwd });
      assert.equal(status, 0, stdout);
      orphans.push(...(stdout.match(/(?<=orphaned golden ).*/g) ?? []));
      cases.push(...(fs.readFileSync(path.join(cwd, 'out.xml'), 'utf8').match(/(?<=<testcase name=")[^"]*/g) ?? []));
    }
    assert.deepEqual(cases.sort(), names);
    assert.deepEqual(orphans, ['golden/gone 1.js.golden', 'golden/gone 2.js.golden']);
  }
});

test('what a program prints cannot harm the terminal or the JUnit report', async (t) => {
  const folder = workspace(t, { 'a&b.js': '', 'fine.js': '' });
  await folder.check(['.', '--update'], 0);
  const bytes = String.raw`Buffer.concat([Buffer.from('\x1b[2J\0\r]]><&\uffff\u009b字'), Buffer.from([255])])`;
  folder.write('a&b.js', `process.stdout.write(${bytes}); process.stderr.write(${bytes});`);
  const printed = await folder.check(['.', '--junit', 'out/junit.xml'], 1);
  const xml = folder.read('out/junit.xml');
  for (const text of [printed, xml]) assert.match(text, /^[\n -~字]*$/);
  assert.match(xml, /<testsuite name="loopsim" tests="2" failures="1"/);
  assert.match(xml, /<testcase name="a&amp;b\.js"[^]*<failure[^]*\+\\x1B\[2J\\x00\\x0D\]\]&gt;&lt;&amp;/);
});

test('a terminal gets progress and colour, unless NO_COLOR is set', async (t) => {
  const folder = workspace(t, { 'a.json': { ...printing('a'), expect: { stdout: ['b'] } } });
  const onTerminal = (NO_COLOR) =>
    execute('script', ['-qc', '"$LOOPSIM" check .', '/dev/null'], {
      cwd: folder.root,
      env: { LOOPSIM: binary, TERM: 'xterm', NO_COLOR },
    });
  const coloured = await onTerminal('');
  if (coloured.status === 'ENOENT') return t.skip('needs script(1) to make a terminal');
  assert.ok(coloured.stdout.includes('\x1b[31m-b\x1b[0m'));
  assert.match((await onTerminal('1')).stdout, /^\rchecking 0\/1[\r\n -~]*0 passed, 1 failed\r\n$/);
});

test('no child outlives an interrupted check', { timeout: 30_000 }, async (t) => {
  const folder = workspace(t, { 'a.json': '{', 'b.js': stuck });
  const parent = spawn(binary, ['check', '.', '--jobs', '1'], { cwd: folder.root });
  await once(parent.stdout, 'data');
  await sleep(100);
  parent.kill('SIGINT');
  // The children share the parent's stdout, so it closes only when they are all gone.
  assert.deepEqual(await once(parent, 'close'), [null, 'SIGINT']);
});

test('with absolute paths, the working directory does not matter', async (t) => {
  const folder = workspace(t, { 'cases/a.json': printing('a'), 'cases/b.json': printing('b'), 'else/where/_': '' });
  const args = [folder.at('cases'), '--golden', folder.at('golden')];
  await folder.check([...args, '--update'], 0, 'else/where');
  assert.deepEqual(folder.goldens(), ['cases/a.json.golden', 'cases/b.json.golden']);
  await folder.check(args, 0);
  fs.rmSync(folder.at('cases/b.json'));
  assert.match(await folder.check(args, 0, 'else'), /orphaned golden .*b\.json\.golden/);
});

test('--update shows the error of a run that it records', async (t) => {
  const folder = workspace(t, { 'a.js': "require('./absent')" });
  assert.match(await folder.check(['.', '--update'], 0), /recorded with exit code 1[^]*Cannot find module/);
});
