// `-` in place of a file, on every command that takes one.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, execute, lines, loopsim, node, order, scratch, withChromium } from './support.mjs';

const onPath = { PATH: `${path.dirname(process.execPath)}:${process.env.PATH}` };
const scenario = (more = {}) => JSON.stringify({ steps: [{ op: 'log', text: '你好' }], ...more });
const race = `setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));\n`;
const project = {
  'near.js': 'module.exports = [module.parent.id, require.main]',
  'near.mjs': 'export default "imported"',
  'node_modules/far/index.js': 'module.exports = "far"',
  'package.json': '{ "type": "commonjs" }',
};
const topFrame = `console.log(new Error().stack.split('\\n')[1]);`;
const names = `
  console.log(process.argv.slice(1), __filename, __dirname, module.id, module.filename, module.path, module.paths[0]);
  console.log(require.main, process.mainModule, module.parent, this === globalThis, exports === module.exports);
  var declared = 1;
  console.log(globalThis.declared, require('./near'), require('far'), require.resolve('./near'));
  ${topFrame}
  import('./near.mjs').then((near) => console.log(near.default));`;
const moduleNames = `import near from './near.mjs';
  console.log(near, process.argv.slice(1), import.meta.url, import.meta.main, typeof require); ${topFrame}`;

test('JavaScript has the names, scope and paths of `node -`', async (t) => {
  const cwd = scratch(t, project);
  const cases = [
    [names],
    [moduleNames],
    [moduleNames, 'module'],
    [moduleNames, 'commonjs'],
    ['console.log(await 1, typeof module)'],
    ['const module = 1, require = 2; console.log(module + require, typeof exports)'],
    ['console.log(this)', 'module'],
    ['\ufeffconsole.log(`字\r\n`.length);\r\nprocess.exitCode = 3'],
    ['#!/usr/bin/env node\nconsole.log(1)'],
    ['{ "use strict"; console.log(1) }'],
    ['{ outer: for (;;) break outer; console.log(1) }'],
    ['{}\nconsole.log(1)'],
    ['return'],
    [''],
  ];
  for (const [input, type] of cases) {
    const flags = type ? [`--input-type=${type}`] : [];
    const [ours, real] = await Promise.all([
      loopsim(['run', ...flags, '-', 'x'], { cwd, input }),
      node([...flags, '-', 'x'], { cwd, input }),
    ]);
    assert.deepEqual({ input, ...order(ours) }, { input, ...order(real) });
  }
});

test('it has the orders of the same text in a file, and each can be replayed', async (t) => {
  const cwd = scratch(t, { 'race.js': race });
  const ordersOf = async (file) => {
    const { stdout } = await loopsim(['explore', file, '--json', '--jobs', '2'], { cwd, input: race });
    return JSON.parse(stdout).orders.map((each) => each.stdout);
  };
  const orders = await ordersOf('-');
  assert.equal(orders.length, 2);
  assert.deepEqual(orders, await ordersOf('race.js'));

  const { stdout } = await loopsim(['explore', '-', '--input-type', 'commonjs'], { cwd, input: race });
  assert.match(stdout, /\[stdin\]\.cjs:1/);
  const hints = stdout.match(/(?<=loopsim )run - --input-type commonjs --schedule \S+/g);
  const replayed = await loopsim(hints.at(-1).split(' '), { cwd, input: race });
  assert.deepEqual(lines(replayed.stdout), orders[1]);
});

test('a scenario and a page are told from their text, and find files in the working directory', async (t) => {
  const cwd = scratch(t, { 'a.js': 'console.log(typeof document)' });
  const cases = [
    [scenario(), '你好'],
    [`\ufeff// A comment.\r\n/* Another. */ ${scenario().replace('{', '{ // More.\n')}`, '你好'],
    ['{ "script": "a.js" }', 'undefined'],
    ['\ufeff <!doctype html><script src="a.js"></script>', 'object'],
    ['Text first. <script>console.log("字")</script>', '字', '--input-type=html'],
    ['console.log(typeof document)', 'object', '--runtime=chrome'],
    ['import "./a.js"', 'object', '--runtime=chrome', '--input-type=module'],
    [`console.log(require('fs').readdirSync('.').join())`, 'a.js'],
    [`console.log(require('fs').readdirSync('.').join())`, 'a.js', '--io=real'],
  ];
  for (const [input, line, ...flags] of cases) {
    const result = await loopsim(['run', '-', ...flags], { cwd, input });
    assert.deepEqual({ input, ...result }, { input, stdout: `${line}\n`, stderr: '', status: 0 });
  }
});

test('mistakes are placed in [stdin]', async (t) => {
  const cwd = scratch(t, { 'a.js': '' });
  const cases = [
    [['run', '-'], '\nnull.x', 1, /^\[stdin\]:2\nnull\.x\n/],
    [['run', '-'], '\nlet let', 1, /^\[stdin\]:2\n[^]*SyntaxError/],
    [['run', '-', '--max-steps=1e6'], '\nfor (;;);', 124, /\[stdin\]:2/],
    [['run', '-', '--max-steps=1e6'], 'export {};\nfor (;;);', 124, /\[eval1\]:2/],
    [['run', '-'], '{ "steps": [{ "op": "lgo" }] }', 125, /\[stdin\]\.json:1:\d+/],
    [['run', '-'], '{ steps: [] }', 125, /\[stdin\]\.json:1:\d+/],
    [['run', '-'], `require('cluster').fork()`, 125, /cluster\.fork of a program on standard input/],
    [['run', '-'], ' '.repeat(33 << 20), 125, /larger than the limit/],
    [['run', '-', '--input-type=yaml'], '', 125, /expected json, commonjs, module or html/],
    [['run', 'a.js', '--input-type=module'], '', 125, /is for standard input/],
    [['emit', '-'], race, 125, /a program already/],
    [['check', '-'], scenario(), 1, /must be a scenario with "expect"/],
    [['check', '-', '--update'], scenario(), 125, /no golden to --update/],
    [['check', '-', '--watch'], scenario(), 125, /--watch needs files/],
  ];
  for (const [args, input, status, message] of cases) {
    const result = await loopsim(args, { cwd, input });
    assert.match(result.stdout + result.stderr, message);
    assert.equal(result.status, status, result.stderr);
  }
});

test('the other commands take it too', async (t) => {
  const cwd = scratch(t);
  const printed = async (args, input, status = 0) => {
    const result = await loopsim(args, { cwd, input });
    assert.equal(result.status, status, result.stdout + result.stderr);
    return result.stdout;
  };
  assert.equal((await node(['-'], { input: await printed(['emit', '-'], scenario()) })).stdout, '你好\n');
  assert.match(await printed(['compare', '-', '--runtime=node10,node24'], 'console.log(process.version)'), /v10.*v24/);
  assert.match(await printed(['run', '-', '--explain'], `export {};\n${race}`), /setImmediate +\[stdin\]:3/);
  assert.match(await printed(['report', '-', '-o', '-'], `${race}// A remark.`), /A remark\./);
  assert.equal(await printed(['check', '-'], scenario({ expect: { stdout: ['你好'] } })), '1 passed, 0 failed\n');
  assert.match(await printed(['check', '-'], scenario({ expect: { exit: 1 } }), 1), /^FAIL -\n/);
  assert.deepEqual(fs.readdirSync(cwd), []);
});

test('another kind of pipe is pointed to -', async () => {
  const { stderr, status } = await execute('/bin/bash', ['--norc', '-c', '"$0" run <(echo 1)', binary]);
  assert.match(stderr, /is a pipe; give it as standard input/);
  assert.equal(status, 125);
});

test('a file called - is ./-', async (t) => {
  const cwd = scratch(t, { '-': 'console.log("file")' });
  assert.equal((await loopsim(['run', './-'], { cwd, input: 'console.log("pipe")' })).stdout, 'file\n');
});

async function assertVerified(cwd, input, ...flags) {
  const { stdout, stderr, status } = await execute(binary, ['verify', '-', '--runs=1', ...flags], {
    cwd,
    input,
    env: onPath,
  });
  assert.match(stdout, /^ok - /, stdout + stderr);
  assert.equal(status, 0);
}

test('verify gives it to the real Node', async (t) => {
  const cwd = scratch(t, project);
  for (const input of [names, moduleNames, scenario()]) await assertVerified(cwd, input);
  await assertVerified(cwd, 'console.log(__filename); setTimeout(console.log, 9000)', '--until=1000');
});

test('verify gives it to the real Chrome', withChromium, (t) =>
  assertVerified(scratch(t), `<script>console.log(1)</script>`),
);
