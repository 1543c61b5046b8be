// Programs that would never end, and inputs past any sensible size or depth.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { isSanitized, lines, loopsim, order, runSource, scratch } from './support.mjs';

const small = ['--max-callbacks', '200', '--max-steps', '3e7', '--max-output', '1', '--max-memory', '64'];
const inWorker = (source) => `new (require('worker_threads').Worker)(${JSON.stringify(source)}, { eval: true })`;

const unsanitized = { skip: isSanitized && 'a sanitized build allows far more time and memory' };

function assertStopped(result, place, cause) {
  assert.deepEqual(order(result), { stdout: ['so far'], exit: 124 });
  assert.match(lines(result.stderr).at(-1), new RegExp(`^loopsim: [^:]*${place}: [^:]*${cause.source}`));
}

describe('an endless program is stopped at its line', { concurrency: 2 }, () => {
  for (const [endless, cause, flags = small] of [
    ['(function f() { process.nextTick(f) })()', /process\.nextTick callbacks .* --max-callbacks/],
    ['(function f() { queueMicrotask(f) })()', /microtasks .* --max-callbacks/],
    ['(function f() { setImmediate(f) })()', /immediates .* --max-callbacks/],
    ['setInterval(() => {}, 1000)', /timers .* --until, or raise --max-callbacks/],
    ['setInterval(() => {}, 2 ** 31 - 1)', /100 years.* --until/, []],
    ["(async () => { for (;;) await require('fs/promises').stat('.') })()", /--max-callbacks/],
    ['(function f() { Promise.resolve().then(f) })()', /--max-steps/],
    ['(async () => { for (;;) await null })()', /--max-steps/],
    ['(async () => { for await (const _ of (async function* () { for (;;) yield })()); })()', /--max-steps/],
    ["process.on('unhandledRejection', () => Promise.reject()); Promise.reject()", /--max-steps/],
    ['for (;;) performance.now()', /--max-steps/],
    ['for (;;) try { throw new Error() } catch {}', /--max-steps/],
    ['(function f() { try { f() } catch { f() } })()', /--max-steps/],
    ["try { while (true); } catch { console.log('caught') } finally { console.log('finally') }", /--max-steps/],
    ['with (new Proxy({}, { has: () => true })) for (;;);', /--max-steps/],
    ["/^(a+)+$/.test('a'.repeat(60) + '!')", /--max-steps/],
    ["/^(a+)+$/.exec('a'.repeat(60) + '!')", /--max-steps/],
    ['for (let x = 3n; ; ) x *= x', /--max-steps/],
    ["for (;;) console.error('x'.repeat(1000))", /--max-output/],
    ['for (const all = []; ; ) all.push(Array(1e4).fill({}))', /--max-memory/],
    ["for (let text = ''; ; ) text += 'x'", /--max-memory/, ['--max-memory', '64']],
    ['for (const all = []; ; ) all.push(Buffer.alloc(1e6))', /--max-memory/],
    ['new Array(1e9).fill(0)', /--max-memory/],
    ['Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)', /deadlock: Atomics\.wait has no timeout/],
    ["require('http').createServer().listen(80, '127.0.0.1')", /wait for ever.* --until/],
    [inWorker("require('worker_threads').parentPort.on('message', () => {})"), /wait for ever.* --until/],
    // Nothing counts these.
    ['for (;;) new Date().toLocaleString()', /1 s of processor time.* --max-cpu/, ['--max-cpu', '1']],
    ["/^a*a*a*a*a*a*a*a*b/.test('a'.repeat(999))", /--max-cpu/, ['--max-cpu', '1']],
  ]) {
    test(endless, async (t) => {
      assertStopped(await runSource(t, `console.log('so far');\n${endless}`, flags), 'main.js:2', cause);
    });
  }

  test('memory outside the heap', unsanitized, async (t) => {
    const source = `console.log('so far');
      for (const bytes = Buffer.alloc(1e6); ; ) require('fs').appendFileSync('log', bytes)`;
    assertStopped(await runSource(t, source, ['--max-memory', '32']), 'main.js:2', /--max-memory/);
  });

  test('the server that is named is one that still keeps the program alive', async (t) => {
    const source = `console.log('so far'); const { createServer } = require('net');
      createServer().listen(80).close();
      createServer().listen(81).unref();
      createServer().listen(82);`;
    assertStopped(await runSource(t, source), 'main.js:4', /wait for ever/);
  });

  for (const [endless, cause, flags = small] of [
    ['for (;;);', /--max-steps/],
    ['setInterval(() => {}, 1)', /--max-callbacks/],
    ['for (const all = []; ; ) all.push({})', /--max-memory/, ['--max-memory', '64']],
    ['for (;;) new Date().toLocaleString()', /--max-cpu/, ['--max-cpu', '2']],
  ]) {
    test(`in a worker: ${endless}`, async (t) => {
      const main = "console.log('so far'); new (require('worker_threads').Worker)('./worker.js')";
      const cwd = scratch(t, { 'main.js': main, 'worker.js': `\n\n${endless}` });
      assertStopped(await loopsim(['run', 'main.js', ...flags], { cwd }), 'worker.js:3', cause);
    });
  }

  for (const [endless, cause, flags = small] of [
    ['setInterval(() => {}, 10)', /timers .* --max-callbacks/],
    ['requestAnimationFrame(function f() { requestAnimationFrame(f) })', /animation frames .* --max-callbacks/],
    ['for (;;) document.body.click()', /--max-cpu/, ['--max-cpu', '2']],
  ]) {
    test(`in a page: ${endless}`, async (t) => {
      const page = `<body><script>console.log('so far');\n${endless}</script>`;
      assertStopped(await runSource(t, page, flags, 'page.html'), 'page.html:2', cause);
    });
  }

  test('in a scenario, the step is named', async (t) => {
    const scenario = `{ "steps": [{ "op": "log", "text": "so far" },
      { "op": "repeat", "times": 1e12, "do": [{ "op": "repeat", "times": 1e12, "do": [] }] }] }`;
    const result = await runSource(t, scenario, small, 'main.json');
    assert.deepEqual(order(result), { stdout: ['so far'], exit: 124 });
    assert.match(result.stderr, /main\.json:2:\d+: .*--max-steps/);
  });
});

test('a built-in that heeds no interrupt ends the process, with the output so far', unsanitized, async (t) => {
  const source = "console.log('so far'); Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)";
  const result = await runSource(t, source, ['--max-cpu', '1']);
  assert.deepEqual(order(result), { stdout: ['so far'], exit: 124 });
  assert.match(result.stderr, /--max-cpu/);
});

describe('every command stops', () => {
  for (const [args, exit] of [
    [['run', '--explain'], 124],
    [['run', '--trace', 'trace.json'], 124],
    [['explore'], 124],
    [['report', '-o', 'report.html'], 124],
    [['compare', '--runtime', 'node22,node24'], 124],
    [['check', '--update'], 1],
    [['check', '--update', '--search', '1000000'], 1],
  ]) {
    test(args.join(' '), async (t) => {
      const cwd = scratch(t, { 'main.js': "console.log('so far');\nsetInterval(() => {}, 1)" });
      const { stdout, stderr, status } = await loopsim([...args, 'main.js', ...small], { cwd });
      assert.equal(status, exit);
      assert.match(stdout + stderr, /main\.js:2: timers .* --max-callbacks/);
      if (!['check', 'report'].includes(args[0])) assert.match(stdout, /so far/);
      if (args.includes('--trace')) JSON.parse(fs.readFileSync(path.join(cwd, 'trace.json')));
    });
  }

  test('check goes on to the next file after one that ran out of time', async (t) => {
    const cwd = scratch(t, { 'a.js': 'for (;;) new Date().toLocaleString()', 'b.js': 'console.log(1)' });
    const { stdout } = await loopsim(['check', '.', '--update', '--jobs', '1', '--max-cpu', '1'], { cwd });
    assert.match(stdout, /a\.js:1: .* --max-cpu/);
    assert.deepEqual(fs.readdirSync(path.join(cwd, 'golden')), ['b.js.golden']);
  });
});

describe('depth is a RangeError that the program can catch', () => {
  const source = `
    let deep = {};
    for (let level = 0; level < 1e5; level++) deep = { deep };
    for (const recurse of [
      function f() { f() },
      function f() { [2, 1].sort(f) },
      function f() { Date.now(); f() },
      function f() { structuredClone({ get value() { f() } }) },
      function f() { eval('f()') },
      () => structuredClone(deep),
      () => new MessageChannel().port1.postMessage(deep),
      () => eval('['.repeat(2e4) + ']'.repeat(2e4)),
    ]) {
      try { recurse() } catch (error) { console.log(error.name) }
    }`;
  for (const [name, main] of Object.entries({
    'main.js': "require('./deep.js')",
    'worker.js': "new (require('worker_threads').Worker)('./deep.js')",
    'page.html': '<script src="deep.js"></script>',
    'worker.html': "<script>new Worker('deep.js')</script>",
  })) {
    test(name, async (t) => {
      const result = await loopsim(['run', name], { cwd: scratch(t, { [name]: main, 'deep.js': source }) });
      assert.deepEqual(order(result), { stdout: Array(8).fill('RangeError'), exit: 0 });
    });
  }
});

describe('an input past a limit is refused', () => {
  for (const name of ['main.js', 'page.html', 'main.json']) {
    test(`${name}, by its size`, async (t) => {
      const cwd = scratch(t, { [name]: '' });
      fs.truncateSync(path.join(cwd, name), 2 ** 32);
      assert.deepEqual(await loopsim(['run', name], { cwd }), {
        stdout: '',
        stderr: `loopsim: ${name}: larger than the limit of 32 MiB\n`,
        status: 125,
      });
    });
  }

  for (const [name, text, message] of [
    ['deep.json', '['.repeat(1e5), /deep\.json:1:601: nested more than 600 levels/],
    ['deep.html', '<div>'.repeat(600), /over 512 levels deep/],
  ]) {
    test(`${name}, by its depth`, async (t) => {
      const { stderr, status } = await runSource(t, text, [], name);
      assert.equal(status, 125);
      assert.match(stderr, message);
    });
  }
});
