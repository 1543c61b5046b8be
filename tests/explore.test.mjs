// `explore`, schedules and shuffles, on races whose orders are known.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { explore, lines, loopsim, order, runSource, scratch } from './support.mjs';

const timeoutOrImmediate = "setTimeout(() => console.log('timeout'));\nsetImmediate(() => console.log('immediate'));";
const each = (count, call) => `for (let i = 0; i < ${count}; i++) ${call}, () => console.log(i));`;
const stats = (count) => each(count, "require('fs').stat('.'");
const timers = (first, second) => `setTimeout(console.log, ${first}, 'a');\nsetTimeout(console.log, ${second}, 'b');`;

const exploreSource = (t, source, flags = []) => explore(['main.js', ...flags], scratch(t, { 'main.js': source }));

describe('known counts', () => {
  for (const [name, source, flags, count] of [
    ['timeout against immediate', timeoutOrImmediate, [], 2],
    ['the same inside an I/O callback', `require('fs').stat('.', () => { ${timeoutOrImmediate} });`, [], 1],
    ['four stats on four threads', stats(4), [], 24],
    ['four stats on one thread', stats(4), ['--pool-size', '1'], 1],
    ['three stats on two threads', stats(3), ['--pool-size', '2'], 4],
    ['two reads of four steps each', each(2, "require('fs').readFile(__filename"), [], 2],
    ['a hundred equal timers', 'for (let i = 0; i < 100; i++) setTimeout(console.log, 0, i);', [], 1],
    ['timers 4 ms apart', timers(14, 10), [], 2],
    ['timers 4 ms apart, with less jitter', timers(14, 10), ['--jitter', '2'], 1],
    ['timers 20 ms apart', timers(30, 10), [], 1],
    ['timers 20 ms apart, with more jitter', timers(30, 10), ['--jitter', '20'], 2],
    ['a shorter timer that is set first', timers(10, 11), ['--jitter', '1000'], 1],
    ['a wait on the clock', `${timeoutOrImmediate} for (const end = Date.now() + 3; Date.now() < end; );`, [], 1],
  ]) {
    test(`${name}: ${count}`, async (t) => {
      const found = await exploreSource(t, source, flags);
      assert.deepEqual([found.complete, found.orders.length], [true, count]);
      assert.ok(found.schedules <= 20 * count, `${found.schedules} schedules`);
    });
  }
});

test('a read behind six hashes, whose bounds fall along several cycles at once, is searched in time', async (t) => {
  const source = `for (let i = 0; i < 6; i++) {
      require('crypto').pbkdf2('a', 'b', 100000, 64, 'sha512', () => console.log('hash'));
    }
    require('fs').readFile(__filename, () => console.log('read'));`;
  const found = await exploreSource(t, source, ['--max-schedules', '100']);
  assert.ok(found.orders.length > 1);
  // It gets a thread only once three hashes have ended.
  assert.ok(found.orders.every(({ stdout }) => stdout.indexOf('read') >= 3));
});

test('a write that races with a read is not merged away', async (t) => {
  const found = await exploreSource(
    t,
    `const fs = require('fs');
     fs.writeFileSync('a', 'old');
     fs.readFile('a', 'utf8', (error, text) => process.on('exit', () => console.log(text)));
     fs.writeFile('a', 'new', () => {});`,
  );
  assert.deepEqual(found.orders.map(({ stdout }) => stdout[0]).sort(), ['', 'new', 'old']);
});

test('each order comes with its cause and a command that replays it', async (t) => {
  const cwd = scratch(t, { 'my app.js': timers(12, 10) });
  const { stdout } = await loopsim(['explore', 'my app.js', '--seed', '7'], { cwd });
  assert.match(stdout, /^2 orders within 5 ms of jitter/);
  assert.match(stdout, /order 2: line 1 is "a", not "b"/);
  assert.match(stdout, /cause: a stall of up to 2 ms before my app\.js:2 .* my app\.js:1/);
  const tokens = [...stdout.matchAll(/replay: loopsim run 'my app\.js' --schedule (\S+)/g)].map((match) => match[1]);
  const replays = await Promise.all(tokens.map((token) => loopsim(['run', 'my app.js', '--schedule', token], { cwd })));
  assert.deepEqual(
    replays.map((replay) => replay.stdout + replay.stderr),
    ['b\na\n', 'a\nb\n'],
  );
});

test('a program without a race is guaranteed', async (t) => {
  const { stdout } = await loopsim(['explore', 'a.js'], { cwd: scratch(t, { 'a.js': 'console.log("\x1b[2J")' }) });
  assert.equal(stdout, 'one order: guaranteed within 5 ms of jitter (1 schedule)\n  | \\x1B[2J\n');
});

test('a token carries the seed', async (t) => {
  const source = 'console.log(Math.random())';
  const [{ stdout, schedule }] = (await exploreSource(t, source, ['--seed', '9'])).orders;
  assert.deepEqual(lines((await runSource(t, source, ['--schedule', schedule])).stdout), stdout);
  assert.notDeepEqual(lines((await runSource(t, source)).stdout), stdout);
});

test('a token that does not fit is refused before anything is printed', async (t) => {
  const { schedule } = (await exploreSource(t, stats(3))).orders.at(-1);
  for (const [source, token] of [
    [`console.log(1); ${timeoutOrImmediate}`, schedule],
    ['console.log(1)', schedule],
    [stats(3), schedule.slice(0, -5)],
    [stats(3), schedule.replace(/\.\d/, '.9')],
    [stats(3), 'nonsense'],
    [stats(3), 's1jnan'],
  ]) {
    const result = await runSource(t, source, ['--schedule', token]);
    assert.deepEqual(order(result), { stdout: [], exit: 125 }, token);
    assert.match(result.stderr, /does not fit|is not a schedule/);
  }
});

test('shuffles are repeatable, vary, and stay among the orders', async (t) => {
  const listed = (await exploreSource(t, stats(3))).orders.map(({ stdout }) => stdout.join());
  const shuffle = (number) => runSource(t, stats(3), ['--shuffle', String(number)]);
  const runs = await Promise.all([1, 2, 3, 4, 5, 6, 1].map(shuffle));
  for (const { stdout } of runs) assert.ok(listed.includes(lines(stdout).join()));
  assert.ok(new Set(runs.map(({ stdout }) => stdout)).size > 2);
  assert.deepEqual(runs.at(-1), runs[0]);
  const token = runs[1].stderr.match(/--schedule (\S+)/)[1];
  assert.equal((await runSource(t, stats(3), ['--schedule', token])).stdout, runs[1].stdout);
});

test('a plain run speaks of a race only if it changes the output', async (t) => {
  assert.match((await runSource(t, timeoutOrImmediate)).stderr, /^loopsim: .*race.*explore.*\n$/);
  assert.equal((await runSource(t, 'setTimeout(() => {}); setImmediate(() => console.log(1))')).stderr, '');
  assert.equal((await runSource(t, timeoutOrImmediate, ['--io', 'real'])).stderr, '');
  assert.equal(
    (await runSource(t, `${timeoutOrImmediate} setTimeout(() => { for (let i = 0; i < 1e8; i++); }, 50)`)).stderr,
    '',
  );
});

test('a search that is cut short says so, and is the same on any number of cores', async (t) => {
  const search = (jobs) => exploreSource(t, stats(8), ['--max-schedules', '60', '--jobs', jobs]);
  const found = await search('1');
  assert.equal(found.complete, false);
  assert.match(found.shortfall, /--max-schedules/);
  assert.equal(new Set(found.orders.map(({ stdout }) => stdout[0])).size, 4);
  assert.deepEqual(await search('3'), found);
});

test('an order that never ends, or is refused, leaves the search incomplete', async (t) => {
  for (const fault of ['for (;;);', "require('dgram').createSocket('udp4')"]) {
    const source = `let late; setTimeout(() => (late = true)); setImmediate(() => { if (!late) ${fault} });`;
    const found = await exploreSource(t, source, ['--max-steps', '1e6']);
    assert.equal(found.complete, false);
    assert.match(found.orders[1].cutOff, /still computing|not modelled/);
  }
});

describe('check', () => {
  const check = (cwd, ...flags) => loopsim(['check', '.', ...flags], { cwd });
  const scenario = (rest) => JSON.stringify({ script: 'a.js', ...rest });

  test('fails a change that brings in a race, or takes one away', async (t) => {
    const cwd = scratch(t, {
      'a.js': 'setTimeout(console.log, +process.env.MS, "a"); setTimeout(console.log, 10, "b")',
    });
    await check(cwd, '--update', '--env', 'MS=50');
    const racy = await check(cwd, '--env', 'MS=12');
    assert.equal(racy.status, 1);
    assert.match(
      racy.stdout,
      /a new order is possible[^]*cause: a stall[^]*replay: loopsim run a.js --env MS=12 --sch/,
    );
    await check(cwd, '--update', '--env', 'MS=12');
    assert.equal((await check(cwd, '--env', 'MS=12')).status, 0);
    assert.match((await check(cwd, '--env', 'MS=50')).stdout, /no longer possible/);
  });

  test('holds expect over every order', async (t) => {
    for (const [rest, failure] of [
      [{ expect: { before: [['timeout', 'immediate']] } }, /does not come before[^]*replay:/],
      [{ expect: { deterministic: true } }, /there are 2 orders[^]*replay:/],
      [{ expect: { deterministic: true }, search: 'default' }, /needs "search": "all"/],
      [{ expect: { deterministic: false } }],
      [{ expect: { before: [['timeout', 'immediate']] }, search: 'default' }],
    ]) {
      const result = await check(scratch(t, { 'a.js': timeoutOrImmediate, 'a.json': scenario(rest) }), '--update');
      assert.equal(result.status, failure ? 1 : 0);
      if (failure) assert.match(result.stdout, failure);
    }
  });

  test('takes no incomplete search as proof, but samples when told to', async (t) => {
    const cwd = scratch(t, { 'a.js': stats(12) });
    assert.match((await check(cwd, '--update', '--max-schedules', '20')).stdout, /incomplete[^]*1 failed/);
    assert.equal((await check(cwd, '--update', '--search', '5')).status, 0);
    assert.equal((await check(cwd, '--search', '5')).status, 0);
    assert.equal((await check(cwd, '--search', 'default')).status, 0);
    assert.match((await check(cwd, '--search', '6')).stdout, /recorded with search 5/);
  });

  test('holds a golden of format 1 to the default order alone', async (t) => {
    const golden = (first, second) => `loopsim golden 1\n\nruntime node24\norder\n| ${first}\n| ${second}\nexit 0\n`;
    const status = async (text) =>
      (await check(scratch(t, { 'a.js': timeoutOrImmediate, 'golden/a.js.golden': text }))).status;
    assert.equal(await status(golden('timeout', 'immediate')), 0);
    assert.equal(await status(golden('immediate', 'timeout')), 1);
  });
});

describe('thousands that wait in one sure order take one schedule', () => {
  const each = (code) => `for (let i = 1; i <= 3000; i++) ${code}`;
  for (const [name, source, runtime] of [
    ['timers of one delay', each('setTimeout(() => {}, 10);'), 'node'],
    ['timers far apart', each('setTimeout(() => {}, (3001 - i) * 1000);'), 'node'],
    ['the same in a page', each('setTimeout(() => {}, i * 1000);'), 'chrome'],
    ['frames', 'let left = 3000; (function draw() { if (left--) requestAnimationFrame(draw); })();', 'chrome'],
  ]) {
    test(name, async (t) => {
      const found = await explore(['main.js', '--runtime', runtime], scratch(t, { 'main.js': source }));
      assert.deepEqual([found.complete, found.schedules], [true, 1]);
    });
  }
});

test('two that race in such a crowd are still found', async (t) => {
  const source = `for (let i = 1; i <= 30; i++) setTimeout(() => {}, i * 1000);
    setTimeout(console.log, 15_502, 'a');
    setTimeout(console.log, 15_500, 'b');`;
  const { complete, orders } = await explore(['main.js'], scratch(t, { 'main.js': source }));
  assert.deepEqual([complete, orders.map(({ stdout }) => stdout.join())], [true, ['b,a', 'a,b']]);
});
