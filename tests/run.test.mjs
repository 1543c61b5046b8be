// What `run` does that the real Node has no answer for: virtual time, limits, refusals and its own messages.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { binary, lines, loopsim, order, runSource, scratch } from './support.mjs';

describe('virtual time', () => {
  const afterWork = (work) =>
    `console.log('start'); setTimeout(() => console.log('30 ms'), 30); ${work}; setTimeout(() => console.log('0 ms'));`;
  const fib = 'const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));';

  for (const [work, first] of [
    ['for (let i = 0; i < 2e8; i++);', '30 ms'],
    ['for (let i = 0; i < 1e5; i++);', '0 ms'],
    [`${fib} fib(36)`, '30 ms'],
    [`${fib} fib(20)`, '0 ms'],
    ['eval("let i = 0; do i++; while (i < 2e8)")', '30 ms'],
    ['new Function("n", "while (n--);")(2e8)', '30 ms'],
    ['Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40)', '30 ms'],
    // A branch costs only when it runs.
    ['for (let i = 0; i < 1e7; i++) if (i < 0) throw new Error({})', '0 ms'],
    ['for (let i = 0; i < 1e7; i++) i < 0 ? [] : i < 0 && Promise.resolve().then()', '0 ms'],
    ['for (let i = 0; i < 1e7; i++) if (i >= 0) globalThis.kept = { i }', '30 ms'],
    // So does the work inside built-ins.
    ['JSON.parse(JSON.stringify(Array(1e6).fill({ name: "value" })))', '30 ms'],
    ['Array.from({ length: 2e5 }, Math.random).sort()', '30 ms'],
    ['structuredClone(Array.from({ length: 4e5 }, (_, id) => ({ id, name: "value" })))', '30 ms'],
    ['/^(a+)+$/.test("a".repeat(23) + "!")', '30 ms'],
    ['/^(a+)+$/.test("a".repeat(23))', '0 ms'],
    ['/^(a+)+$/.exec("a".repeat(23) + "!")', '30 ms'],
    ['"ab ".repeat(3e6).replace(/a/g, "c")', '30 ms'],
    // And the work of operators, by the size of their values.
    ['for (let i = 1n, product = 1n; i < 25000n; i++) product *= i', '30 ms'],
    ['for (let i = 1n, product = 1n; i < 2500n; i++) product *= i', '0 ms'],
    ['(7n ** 500000n).toString()', '30 ms'],
    ['for (let i = 0, all = []; i < 1e4; i++) all = [...all, i]', '30 ms'],
    ['for (let i = 0, all = {}; i < 1200; i++) all = { ...all, ["key" + i]: i }', '30 ms'],
    ['for (let i = 0, one = { i }; i < 1e5; i++) one = { ...one, i }', '0 ms'],
    ['let text = ""; for (let i = 0; i < 2e6; i++) text += i', '30 ms'],
    ['let sum = 0; for (let i = 0; i < 2e6; i++) sum += i', '0 ms'],
    ['with ({ n: 0 }) while (n < 1e6) n++', '30 ms'],
    ['const fake = { time: 0, now: () => fake.time }; while (fake.now() < 3e5) fake.time++', '0 ms'],
    // Reading the clock in a loop that does not wait for it must not fast-forward.
    ['const stamps = []; for (let i = 0; i < 1e5; i++) stamps.push(Date.now())', '0 ms'],
    ['const end = Date.now() + 1000; for (let i = 0; i < 1e5 && Date.now() < end; i++);', '0 ms'],
    ['const end = Date.now() + 1000; let i = 0; while (Date.now() < end) if (++i === 1e5) break', '0 ms'],
  ]) {
    test(`${work} lets the ${first} timer go first`, async (t) => {
      assert.equal(lines((await runSource(t, afterWork(work))).stdout)[1], first);
    });
  }

  // At the pace of the clock, a minute would take over a billion readings, and far more steps than these.
  for (const wait of [
    'while (Date.now() - start < 60_000) {}',
    'while (new Date() < start + 60_000);',
    'while (new Date().getTime() < start + 60_000) Math.sqrt(start);',
    'let current; do { current = Date.now(); } while (current - start < 60_000);',
    'for (;;) { if (Date.now() - start >= 60_000) break; }',
    'outer: while (performance.now() < 60_000) continue;',
    'for (let i = 0; i < 2; i++) while (process.uptime() < 60);',
    'while (process.hrtime.bigint() - origin < 60e9);',
  ]) {
    test(`fast-forwards ${wait}`, async (t) => {
      const source = `const start = Date.now(), origin = process.hrtime.bigint(); ${wait} console.log(Date.now() - start)`;
      assert.deepEqual(order(await runSource(t, source, ['--max-steps', '3e8'])), { stdout: ['60000'], exit: 0 });
    });
  }

  test('a timer is never early by any clock', async (t) => {
    const source = `(async () => {
      for (let ms = 1; ms < 300; ms++) {
        for (let i = 0; i < ms * 3000; i++);
        const [date, precise] = [Date.now(), performance.now()];
        await new Promise((done) => setTimeout(done, ms));
        if (Date.now() - date < ms || performance.now() - precise < ms || Date.now() - date > ms + 2) console.log(ms);
      }
      console.log('done');
    })()`;
    assert.equal((await runSource(t, source)).stdout, 'done\n');
  });

  test('--until ends an endless program normally, without its exit event', async (t) => {
    const source =
      "process.on('exit', () => console.log('exit')); let n = 0; setInterval(() => console.log(++n), 1000)";
    assert.deepEqual(order(await runSource(t, source, ['--until', '3500'])), { stdout: ['1', '2', '3'], exit: 0 });
    const blocked = await runSource(t, "console.log('in'); try { for (;;); } finally { console.log('out') }", [
      '--until',
      '50',
    ]);
    assert.deepEqual(order(blocked), { stdout: ['in'], exit: 0 });
  });
});

describe('same input, same bytes', () => {
  const source = `console.log(Math.random(), new Date(), String(new Date(0)), (1234.5).toLocaleString(), process.pid,
    process.env, new Intl.DateTimeFormat().format(), process.hrtime(), process.argv.slice(2))`;

  test('whatever the environment', async (t) => {
    const cwd = scratch(t, { 'main.js': source });
    const plain = await loopsim(['run', 'main.js'], { cwd });
    const foreign = await loopsim(['run', 'main.js'], {
      cwd,
      env: { TZ: 'Asia/Tokyo', LC_ALL: 'de_DE.UTF-8', SECRET: 'x' },
    });
    assert.deepEqual(foreign, plain);
    assert.match(
      plain.stdout,
      /2025-01-01T00:00:00.000Z Thu Jan 01 1970 00:00:00 GMT\+0000 .* 1,234\.5 1001 \{\} 1\/1\/2025/,
    );
  });

  test('but for --seed, --env and arguments', async (t) => {
    const plain = await runSource(t, source);
    const other = await runSource(t, source, ['--seed', '2', '--env', 'A=b=c', '--', 'one', '--two']);
    assert.notEqual(parseFloat(other.stdout), parseFloat(plain.stdout));
    assert.match(other.stdout, /2025-01-02T.*\{ A: 'b=c' \}.*\[ 'one', '--two' \]/s);
  });
});

describe('what is not modelled', () => {
  for (const [use, name, runtime = 'node'] of [
    ["require('tls').connect(443)", 'tls.connect'],
    ["new (require('node:dgram').Socket)()", 'dgram.Socket'],
    ["require('child_process').execSync('true')", 'child_process.execSync'],
    ["require('fs').statfsSync('.')", 'fs.statfsSync'],
    ["console.log(require('worker_threads').locks)", 'worker_threads.locks'],
    ["process.kill(process.pid, 'SIGINT')", 'process.kill'],
    ["console.log(require('dgram'))", 'dgram'],
    ["require.extensions['.txt'] = () => {}", 'changing require.extensions'],
    ['clearImmediate({})', 'clearImmediate of something else', 'node22'],
    ['process.stdin.address()', 'process.stdin.address'],
    ["require('worker_threads').moveMessagePortToContext()", 'worker_threads.moveMessagePortToContext'],
    ['crypto.subtle.generateKey()', 'crypto.subtle.generateKey'],
    ["require('crypto').createCipheriv('aes-128-ccm', '', '')", 'the cipher aes-128-ccm'],
    ["require('async_hooks').createHook({})", 'async_hooks.createHook'],
    [
      "require('diagnostics_channel').subscribe('net.client.socket', () => {})",
      'the diagnostics channel net.client.socket',
    ],
    ['WebAssembly.compile()', 'WebAssembly.compile'],
    ["process.env.TZ = 'Asia/Tokyo'", 'a time zone other than UTC'],
    ['new Map().getOrInsert(1, 2)', 'Map.prototype.getOrInsert', 'node26'],
    ['(async () => { await 1 })()', 'await', 'node10'],
    ['(async function* () { yield* [] })()', 'yield* in an async generator', 'node18'],
  ]) {
    test(`${use} is refused, even inside try`, async (t) => {
      const source = `\ntry { ${use} } catch (error) { console.log('caught') } finally { console.log('finally') }`;
      const result = await runSource(t, source, ['--runtime', runtime]);
      assert.deepEqual(order(result), { stdout: [], exit: 125 });
      assert.ok(result.stderr.includes(`main.js:2: ${name}`), result.stderr);
    });
  }

  test('can be imported, and asked its type', async (t) => {
    const source = `import tls, { connect, DEFAULT_CIPHERS } from 'node:tls'; import * as zlib from 'node:zlib';
      console.log(typeof tls, typeof connect, typeof zlib.gzip, typeof fetch, typeof crypto.subtle, typeof tls.nothing)`;
    const result = await runSource(t, source, [], 'main.mjs');
    assert.deepEqual(order(result), { stdout: ['object function function function object undefined'], exit: 0 });
  });
});

describe('an uncaught error', () => {
  test('shows the file, the line and a stack in the columns as written', async (t) => {
    const { stderr, status } = await runSource(t, '\nconst f = () => { for (;;) null.x; }; setTimeout(() => f());');
    assert.equal(status, 1);
    assert.match(stderr, /^\S+main\.js:2\nconst f = .*\n {32}\^\n\nTypeError: Cannot read properties of null/);
    assert.match(stderr, /at f \(\S+main\.js:2:33\)\n.*main\.js:2:56\)/);
  });

  for (const [name, files, place] of [
    ['a rejection', { 'main.js': "\n(async () => { throw new Error('x') })()" }, 'main.js:2\n'],
    ['a thrown value', { 'main.js': '\n\nthrow 42' }, 'main.js:3\nthrow 42\n^\n\n42\n'],
    ['an argument check', { 'main.js': "\nsetTimeout('code')" }, 'main.js:2\n'],
    ['a syntax error', { 'main.js': 'for (;;) {\r\n  let = = 1;\r\n}' }, 'main.js:2\n  let = = 1;\n        ^\n'],
    ['a syntax error in an import', { 'main.js': "import './b.mjs'", 'b.mjs': '\nlet 1;' }, 'b.mjs:2\nlet 1;\n'],
    ['a missing export', { 'main.js': "\nimport { no } from './b.mjs'", 'b.mjs': '' }, 'main.js:2\n'],
  ]) {
    test(`shows the place of ${name}`, async (t) => {
      const { stderr, status } = await loopsim(['run', 'main.js'], { cwd: scratch(t, files) });
      assert.equal(status, 1);
      assert.ok(stderr.includes(place), stderr);
    });
  }
});

test('a file with a BOM, a shebang, CRLF and Chinese text runs like a clean one', async (t) => {
  const source =
    "\ufeff#!/usr/bin/env node\r\nconst 说 = (字) => console.log(字);\r\nfor (const 字 of '你😀') 说(字);\r\n";
  for (const name of ['my file.js', '文件 #1.mjs'])
    assert.equal((await runSource(t, source, [], name)).stdout, '你\n😀\n');
});

test('the pool size comes from the program, then the flag, then --env', async (t) => {
  const source = (first) => `${first}; const fs = require('fs'); let left = 400; const start = performance.now();
    for (let i = 0; i < 400; i++) fs.stat('.', () => --left || console.log(Math.round(20 / (performance.now() - start - 0.6))));`;
  const threads = async (first, ...flags) => (await runSource(t, source(first), flags)).stdout.trim();
  assert.equal(await threads('', '--env', 'UV_THREADPOOL_SIZE=1'), '1');
  assert.equal(await threads('', '--env', 'UV_THREADPOOL_SIZE=1', '--pool-size', '2'), '2');
  assert.equal(await threads('process.env.UV_THREADPOOL_SIZE = 3', '--pool-size', '2'), '3');
});

test('what was printed survives Ctrl-C', async (t) => {
  const cwd = scratch(t, { 'main.js': "console.error('go'); console.log('so far'); for (;;);" });
  const child = spawn(binary, ['run', 'main.js', '--max-steps', '1e12'], { cwd });
  await once(child.stderr, 'data');
  setTimeout(() => child.kill('SIGINT'), 500);
  const [stdout, [, signal]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  assert.deepEqual([stdout, signal], ['so far\n', 'SIGINT']);
});

test('bad usage is exit 125, with the cause', async (t) => {
  const cwd = scratch(t, { 'main.js': '' });
  for (const [args, message] of [
    [['run', 'missing.js'], /missing\.js/],
    [['run', '.'], /folder|directory/],
    [['run', 'main.js', '--runtime', 'nod24'], /node24/],
    [['run', 'main.js', '--runtime', 'node10,node24'], /one --runtime/],
    [['run', 'main.js', '--until', '-1'], /--until/],
    [['run', 'main.js', '--pool-size', '0'], /--pool-size/],
    [['run', 'main.js', '--env', 'A'], /NAME=VALUE/],
    [['run', 'main.js', '--io', 'fake'], /--io/],
    [['run', 'main.js', '--nonsense'], /--nonsense/],
    [[], /the commands are run, explore/],
    [['main.js'], /unknown command "main.js"/],
    [['run', 'main.js', '--until', ''], /--until/],
    [['run', 'main.js', '--max-steps', 'nan'], /--max-steps/],
    [['run', 'main.js', '--runtime', 'node16'], /choose from .*node18/],
  ]) {
    const result = await loopsim(args, { cwd });
    assert.equal(result.status, 125, args.join(' '));
    assert.match(result.stderr, message);
  }
});
