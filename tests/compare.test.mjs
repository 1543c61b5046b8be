import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lines, loopsim, scratch } from './support.mjs';

// Node 10 runs both timers before the microtask.
const changed = `
  setTimeout(() => { console.log('timer 1'); Promise.resolve().then(() => console.log('promise')); }, 20);
  setTimeout(() => console.log('timer 2'), 20);`;
const old = `process.version.startsWith('v10')`;
const both = ['--runtime', 'node10,node24'];

const compare = (t, files, args, env = {}) => loopsim(['compare', ...args], { cwd: scratch(t, files), env });

test('outputs stand side by side, with the differences marked', async (t) => {
  const { stdout, status } = await compare(t, { 'a.js': changed }, ['a.js', ...both]);
  assert.equal(status, 0);
  assert.deepEqual(lines(stdout), [
    '  node10  | node24',
    '  ------- | -------',
    '  timer 1 | timer 1',
    '* timer 2 | promise',
    '* promise | timer 2',
    '',
    'The outputs differ.',
  ]);
  assert.equal((await compare(t, { 'a.js': changed }, ['a.js', ...both, '--exit-code'])).status, 1);
});

test('an extra line marks only itself, and so does an exit code', async (t) => {
  const source = `if (${old}) { console.log('x'); process.exitCode = 3; } for (let i = 0; i < 100; i++) console.log(i);`;
  const { stdout } = await compare(t, { 'a.js': source }, ['a.js', ...both]);
  const marked = lines(stdout).filter((line) => line.startsWith('*'));
  assert.deepEqual(marked, ['* x            |', '* (exit 3)     | (exit 0)']);
  assert.match(stdout, /\.\.\. 94 alike/);
});

test('it fits the terminal, loses no text, and passes on no escape code', async (t) => {
  const source = String.raw`console.log('\x1b[2J\t' + '字'.repeat(50) + (${old} ? 'old' : 'new'))`;
  const args = ['a.js', '--runtime', 'node10,node22,node24'];
  const { stdout } = await compare(t, { 'a.js': source }, args, { COLUMNS: '40' });
  assert.match(stdout, /node10 +\| node22, node24\n/);
  assert.ok(stdout.includes(String.raw`\x1B[2J\t`) && !stdout.includes('\x1b'));
  assert.equal(stdout.match(/字/g).length, 100);
  const rows = lines(stdout.replaceAll('字', '##')).filter((line) => line.includes('|'));
  assert.ok(rows.every((row) => row.length <= 40 && row.indexOf('|') === rows[0].indexOf('|')));
});

test('pool sizes show what more threads would buy', async (t) => {
  const steps = [{ op: 'repeat', times: 8, do: [{ op: 'pool', ms: 100 }] }];
  const { stdout } = await compare(t, { 's.json': JSON.stringify({ steps }) }, ['--pool-size', '2,4,8', 's.json']);
  const figure = (name) =>
    lines(stdout)
      .find((line) => line.includes(name))
      .split('|')
      .slice(1)
      .map((cell) => Math.round(cell / 10) * 10);
  assert.match(stdout, /pool 2 +\| pool 4 +\| pool 8\n/);
  assert.deepEqual(figure('virtualMs'), [400, 200, 100]);
  assert.deepEqual(figure('pool.waitMs.max'), [300, 100, 0]);
});

test("a scenario's own runtimes are compared, and one alone is a mistake", async (t) => {
  const files = { 'a.js': changed, 's.json': JSON.stringify({ script: 'a.js', runtime: ['node22', 'node24'] }) };
  assert.match((await compare(t, files, ['s.json'])).stdout, /node22 +\| node24\n[^*]*are the same/);
  for (const args of [
    ['a.js'],
    ['a.js', '--runtime', 'node10,nod24'],
    ['a.js', '--pool-size', '0,4'],
    ['b.js', ...both],
  ]) {
    const { status, stdout } = await compare(t, files, args);
    assert.deepEqual([status, stdout], [125, '']);
  }
});

test('in folders, only the files that differ are listed', async (t) => {
  const files = { 'src/changed.js': changed, 'src/same.js': 'console.log(1)' };
  const { stdout, status } = await compare(t, files, ['src', ...both]);
  assert.equal(status, 0);
  assert.match(stdout, /^src\/changed\.js\n[^]*\n1 different, 1 the same\n$/);
  assert.doesNotMatch(stdout, /same\.js/);
});

test('a run that cannot be finished is neither the same nor different', async (t) => {
  const files = { 'await.js': '(async () => { await 0; })()', 'bad.json': '{', 'changed.js': changed };
  const { stdout, stderr, status } = await compare(t, files, ['.', ...both]);
  assert.equal(status, 125);
  assert.match(stdout, /1 different, 0 the same, 2 not compared\n$/);
  assert.match(stderr, /^loopsim: await\.js \(node10\): .*not modelled.*\nloopsim: bad\.json .*\n$/);
});

test('in folders, a file differs if only its rarer orders do', async (t) => {
  const source = `setTimeout(() => console.log('a'), 20); setTimeout(() => console.log('b'), ${old} ? 22 : 90);`;
  const race = `setTimeout(() => console.log('b'), ${old} ? 22 : 90); setTimeout(() => console.log('a'), 20);`;
  const { stdout } = await compare(t, { 'race.js': race, 'same.js': source }, ['.', ...both]);
  assert.match(stdout, /^race\.js\nThe usual order is the same[^]*\* b +\| a\n[^]*1 different, 1 the same\n$/);
});
