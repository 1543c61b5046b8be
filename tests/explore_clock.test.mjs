// `explore` on programs that read the clock, and on runs that --until cuts.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { explore, lines, loopsim, scratch } from './support.mjs';

const after10 = (text, now = 'Date.now()') =>
  `const start = ${now};\nsetTimeout(() => { const ms = ${now} - start; console.log(${text}); }, 10);`;
const late = after10("ms > 11 ? 'late' : 'on time'");
const twice = (text) => `const time = (next, start = Date.now()) => setTimeout(() => next(Date.now() - start), 10);
  time((first) => time((second) => console.log(${text})));`;
const afterMany = (source) => `for (let round = 0; round < 20; round++) Date.now();\n${source}`;
const chrome = ['--runtime', 'chrome'];
const rounds = (ms) => `let round = 0; setInterval(() => console.log(++round), ${ms});`;
const outputs = (found) => found.orders.map(({ stdout }) => stdout.join()).sort();

describe('every order is listed, and replays', () => {
  for (const [name, source, flags, wanted] of [
    ['Date', late, [], ['late', 'on time']],
    ['performance.now', after10('ms > 13', 'performance.now()'), [], ['false', 'true']],
    ['hrtime', after10('ms > 13e6', 'process.hrtime.bigint()'), [], ['false', 'true']],
    ['uptime', after10('ms > 0.013', 'process.uptime()'), [], ['false', 'true']],
    ["an event's time", after10('ms > 13', "new Event('a').timeStamp"), [], ['false', 'true']],
    ['the same in a page', after10('ms > 13', "new Event('a').timeStamp"), chrome, ['false', 'true']],
    ["Node's timers can be early", after10('ms >= 10, ms >= 9'), [], ['false true', 'true true']],
    ["a page's cannot", after10('ms >= 10'), chrome, ['true']],
    ['a stall beyond the jitter', after10('ms > 30'), [], ['false']],
    ['the same with more jitter', after10('ms > 30'), ['--jitter', '25'], ['false', 'true']],
    ['values between the ends', after10("ms < 12 ? 'a' : ms < 14 ? 'b' : ms < 40 ? 'c' : 'd'"), [], ['a', 'b', 'c']],
    ['a window that a long stall would pass', after10('ms > 12 && ms < 18'), [], ['false', 'true']],
    ['one value', after10('ms === 12'), [], ['false', 'true']],
    ['a remainder of the date', after10('Date.now() % 7 === (start + 13) % 7'), [], ['false', 'true']],
    ['microseconds', after10('ms > 12.01 && ms < 12.02', 'performance.now()'), [], ['false', 'true']],
    ['two equal readings', 'console.log(Date.now() === Date.now());', [], ['false', 'true']],
    ['a value in each of two spans', twice('second === 12 && first === 11'), [], ['false', 'true']],
    ['the same after many readings', afterMany(twice('second === 12 && first === 11')), [], ['false', 'true']],
    [
      'a value in two of many spans',
      `const times = [];
      const poll = setInterval(() => {
        if (times.push(Date.now()) < 20) return;
        clearInterval(poll);
        console.log(times[5] - times[4] === 12 && times[15] - times[14] === 12);
      }, 10);`,
      [],
      ['false', 'true'],
    ],
    ...[
      "require('util').isDeepStrictEqual({ took: [ms] }, { took: [12] })",
      'new Set([ms, 12]).size',
      'new Map().set(ms).set(12).size',
    ].map((text) => [`${text}, after many readings`, afterMany(after10(`${text} == 1`)), [], ['false', 'true']]),
    ['both spans late', twice('first > 11 && second > 11'), [], ['false', 'true']],
    ['one span against another', twice('first - second > 3'), [], ['false', 'true']],
    [
      'a value in a poll',
      `const start = Date.now();
      const poll = setInterval(() => {
        const ms = Date.now() - start;
        if (ms === 63) console.log('hit');
        if (ms > 70) clearInterval(poll);
      }, 30);`,
      [],
      ['', 'hit'],
    ],
    [
      'a value that a built-in looks for',
      after10("require('util').isDeepStrictEqual({ ms }, { ms: 12 })"),
      [],
      ['false', 'true'],
    ],
    [
      'the last reading of a busy-wait',
      'const start = Date.now(); let now; while ((now = Date.now()) - start < 30); console.log(now - start === 32);',
      [],
      ['false', 'true'],
    ],
    ['a rounded time', after10('Math.round(ms / 10) * 10'), [], ['10', '20']],
    [
      'two checks in a row',
      `const check = (next) => {
        const start = performance.now();
        setTimeout(() => (console.log(performance.now() - start > 12.5), next?.()), 10);
      };
      check(check);`,
      [],
      ['false,false', 'false,true', 'true,false', 'true,true'],
    ],
    [
      'a check that only another order makes',
      `let start;
      setImmediate(() => (start = Date.now()));
      setTimeout(() => (start ? setTimeout(() => console.log(Date.now() - start > 13), 10) : console.log('none')));`,
      [],
      ['false', 'none', 'true'],
    ],
    [
      'a delay that is worked out from the clock',
      `const start = Date.now();
      setTimeout(console.log, 58, 'b');
      setTimeout(() => setTimeout(console.log, Date.now() - start > 12 ? 80 : 10, 'a'), 10);`,
      [],
      ['a,b', 'b,a'],
    ],
    [
      'a stall at the end of a busy-wait',
      'const start = Date.now(); while (Date.now() - start < 20); console.log(Date.now() - start > 22);',
      [],
      ['false', 'true'],
    ],
    [
      "a frame's time",
      'requestAnimationFrame((a) => requestAnimationFrame((b) => console.log(b > a, performance.now() - b > 3)));',
      chrome,
      ['true false', 'true true'],
    ],
    [
      'an idle deadline',
      'requestIdleCallback((end) => console.log(end.timeRemaining() <= 50, end.timeRemaining() > 47));',
      chrome,
      ['true false', 'true true'],
    ],
    [
      "a worker's clock",
      `new (require('worker_threads').Worker)(${JSON.stringify(late)}, { eval: true });`,
      [],
      ['late', 'on time'],
    ],
    ['--until far from a round', rounds(100), ['--until', '250'], ['1,2']],
    ['--until just after one', rounds(100), ['--until', '203'], ['1', '1,2']],
    ['--until just before one', rounds(100), ['--until', '200.5'], ['1', '1,2']],
    ['--until at the very time of one', rounds(100), ['--until', '200'], ['1']],
    ['the same for a timeout', 'setTimeout(console.log, 500, 1);', ['--until', '500'], ['']],
  ]) {
    test(name, async (t) => {
      const cwd = scratch(t, { 'main.js': source });
      const found = await explore(['main.js', ...flags], cwd);
      assert.deepEqual([found.complete, outputs(found)], [true, wanted]);
      const kept = flags[0] === '--jitter' ? [] : flags;
      for (const { stdout, schedule, causes } of found.orders.slice(1)) {
        const replay = await loopsim(['run', 'main.js', ...kept, '--schedule', schedule], { cwd });
        assert.deepEqual(lines(replay.stdout), stdout);
        assert.ok(causes.length > 0);
      }
    });
  }
});

// So many readings come first that each whole millisecond is not simply tried.
const testing = (code, now = 'Date.now()') =>
  afterMany(`const start = ${now}, { log } = console;\nsetTimeout(() => { const ms = ${now} - start; ${code} }, 10);`);

describe('one value is found, whatever tells it apart', () => {
  for (const code of [
    // Built-ins and the library.
    "log(String(ms).replace('12', 'hit').length === 3)",
    'log(Number.isSafeInteger(ms / 13))',
    'log(Object.keys({ 12: 0, ...Object.fromEntries([[ms, 0]]) }).length === 1)',
    'log([ms - 12].map(Boolean)[0])',
    'Promise.resolve(ms - 12).then(Boolean).then(log)',
    'log([12].some((wanted) => wanted - ms))',
    'log(Math.max(...[ms - 12, 12 - ms]) > 0)',
    'const { abs: size } = Math; log(size(ms - 12) > 0)',
    'log(Object.is.call(null, ms, 12))',
    'log(Object.is.bind(null, 12)(ms))',
    'class Times extends Set {} log(new Times([ms, 12]).size === 1)',
    "log(/^12/.test(ms + ' '.repeat(100)))",
    'log([...Array(300).fill(0), ms].includes(12))',
    'log([ms, 12].sort()[0] === 12 && [ms, 13].sort()[1] === 13)',
    "log(String(ms)[1] === '2')",
    "log(String(ms).slice(-1) === '2')",
    "const last = { ms }; log(last?.ms.toString().startsWith('12') || last.none?.ms.toString()[0] === '')",
    'log(JSON.parse(`{ "${ms}": true }`)[12] ?? false)',
    'const bytes = new Uint8Array(1); bytes[0] = ms - 12; log(bytes[0] < 1)',
    "const url = new URL('http://a'); url.port = ms + 68; log(!url.port)",
    "require('fs').writeFileSync('ms', `${ms}`); log(require('fs').readFileSync('ms').equals(Buffer.from('12')))",
    // Functions that are called unasked.
    'log({ valueOf: () => ms } % 13 < 1)',
    'log({ ms, valueOf() { return this.ms; } } == 12)',
    'class Span { #ms = ms; [Symbol.toPrimitive]() { return this.#ms; } } log(new Span() > 11 && new Span() < 13)',
    'log({ at12: true }[{ toString() { return `at${ms}`; } }] ?? false)',
    "log(require('util').isDeepStrictEqual({ get took() { return [ms]; } }, { took: [12] }))",
    "const seen = new Set([12]); process.on('took', seen.add.bind(seen)).emit('took', ms); log(seen.size === 1)",
    "try { process.once('off', require('assert').ok).emit('off', ms - 12); log(true); } catch { log(false); }",
    // Loops and long computations.
    'let hit = false; for (let i = ms; i < 13 && i > 11; i += 5) hit = true; log(hit)',
    'const list = Array(99).fill(false).with(12, true); for (let i = 0; i < ms; i++) list.shift(); log(list[0])',
    'const below = (a, b) => a < b; for (let i = 0; i < 100_100; i++) below(i, 0); log(below(11, ms) && below(ms, 13))',
    'const size = (a) => Math.abs(a); for (let i = 0; i < 100_100; i++) size(i); log(size(ms - 12) < 1)',
    'let hit = false; switch (12) { case ms: hit = true; } log(hit)',
    // Arithmetic that turns round.
    'log(ms * (26 - ms) > 168)',
    'let area = ms; area *= 26 - ms; log(area > 168)',
    'log([false, true][Math.round((ms * (26 - ms)) / 338)] ?? false)',
    'log(Math.floor(ms / 13) * 13 >= ms)',
    'const step = { at: (ms / 13) | 0 }; step.at *= 13; log(step.at >= ms)',
    'let steps = Math.floor(ms / 13); steps++; log(--steps * 13 >= ms)',
    'log(ms + 169 / ms < 26.01)',
    // A timer's delay.
    `let isOpen = false;
    setTimeout(() => (isOpen = true), 100);
    setTimeout(() => (isOpen = false), 200);
    setTimeout(() => log(isOpen), ms * 100 - 1050);`,
  ]) {
    test(code.replaceAll(/\s+/g, ' '), async (t) => {
      const found = await explore(['main.js'], scratch(t, { 'main.js': testing(code) }));
      assert.deepEqual([found.complete, outputs(found)], [true, ['false', 'true']]);
    });
  }
});

test('so is a window of microseconds beside a wait', async (t) => {
  const source = testing('log(ms > 12.01 && ms < 12.02)', 'performance.now()');
  const found = await explore(['main.js'], scratch(t, { 'main.js': source }));
  assert.deepEqual([found.complete, outputs(found)], [true, ['false', 'true']]);
});

describe('a fine time may be kept, rounded, passed on and written out', () => {
  for (const code of [
    "require('assert').ok(ms < 1000, `took ${ms}`); log(true)",
    'log(Math.round(ms) < 1000, +ms.toFixed(2) < 1000, 1000 / ms > 1)',
    'const speed = 3, scaled = ms * speed; log(scaled / speed < 1000)',
    'log([ms, ms + 1].filter((one) => one > 0).map((one) => one / 2).reduce((sum, one) => sum + one) < 1000)',
    'new Promise((resolve) => setImmediate(resolve, new Map([[1, 2]]).set(1, ms))).then((map) => log(map.get(1) > 0))',
    "new (require('events'))().on('took', (took) => log(took > 0)).emit('took', ms)",
    'class Span { toString() { return `${ms} ms`; } } globalThis.text = `${new Span()}`; log(new Span() !== null)',
    "new (require('http').OutgoingMessage)().setHeader('took', `${ms}`); log(true)",
    'log(JSON.parse(JSON.stringify({ ms })).ms < 1000)',
    'const eased = (ms / 100) * (2 - ms / 100); globalThis.left = `${Math.round(eased * 200)}px`; log(ms > 0)',
    '(async () => log(await (await Promise.resolve([ms])).length))()',
  ]) {
    test(code, async (t) => {
      const found = await explore(['main.js'], scratch(t, { 'main.js': testing(code, 'performance.now()') }));
      assert.deepEqual([found.complete, found.orders.length], [true, 1]);
      assert.ok(found.schedules <= 100, `${found.schedules} schedules`);
    });
  }
});

test('more data than can be read for times is not guaranteed', async (t) => {
  const source = after10('Object.isExtensible(Array(1e8))');
  assert.match((await explore(['main.js'], scratch(t, { 'main.js': source }))).shortfall, /too much data/);
});

describe('readings that do not matter cost little', () => {
  for (const [name, source, most] of [
    ['a busy-wait', "const end = Date.now() + 30; while (Date.now() < end); console.log('done');", 1],
    ['an unread time stamp', "setTimeout(() => console.log(new Event('a').type), 5);", 1],
    ['a wide margin', after10('ms < 1000'), 35],
    ['a wait that its text hides', 'let stop; const end = Date.now() + 2; while (Date.now() < end && !stop);', 80],
    ['a record of times', 'for (let i = 0; i < 200; i++) setTimeout(() => new Date(), 10);', 8],
    [
      'a throttle',
      `let last = -Infinity;
      const call = (at) => Date.now() - last >= 100 && ((last = Date.now()), console.log(at));
      for (const at of [0, 30, 60, 150, 180, 320]) setTimeout(call, at, at);`,
      60,
    ],
    [
      'a thousand rounds of waiting',
      'const end = Date.now() + 1; (function poll() { if (Date.now() < end) setImmediate(poll); })();',
      300,
    ],
  ]) {
    test(name, async (t) => {
      const found = await explore(['main.js'], scratch(t, { 'main.js': source }));
      assert.deepEqual([found.complete, found.orders.length], [true, 1]);
      assert.ok(found.schedules <= most, `${found.schedules} schedules`);
    });
  }
});

test('exact values of a fine clock are not guaranteed', async (t) => {
  for (const source of [
    after10('ms === 12', 'performance.now()'),
    after10('ms % 2n', 'process.hrtime.bigint()'),
    after10('Number.isSafeInteger(ms)', 'performance.now()'),
    after10('ms, Number.isSafeInteger(ms)', 'performance.now()'),
    after10('ms * (26 - ms) > 168.999', 'performance.now()'),
  ]) {
    const found = await explore(['main.js'], scratch(t, { 'main.js': source }));
    assert.match(found.shortfall, /exact values of a fine clock/);
  }
});

test('a program that goes another way when it is watched is not guaranteed', async (t) => {
  for (const next of ['Date.now()', "console.log('quoted')"]) {
    const source = `const key = Date.now() > 0;
      try { console[key](); } catch ({ message }) { if (message.startsWith('console[key]')) ${next}; }`;
    const found = await explore(['main.js'], scratch(t, { 'main.js': source }));
    assert.match(found.shortfall, /ran differently/);
  }
});

test('a printed time is one order, with no guarantee of its value', async (t) => {
  const scenario = (expect) => JSON.stringify({ script: 'main.js', expect });
  const cwd = scratch(t, {
    'main.js': after10("'took', ms"),
    'loose.json': scenario({ exit: 0 }),
    'exact.json': scenario({ stdout: ['took 10'] }),
    'steady.json': scenario({ deterministic: true }),
  });
  const found = await explore(['main.js'], cwd);
  assert.deepEqual([found.complete, outputs(found), found.variants.length], [false, ['took 10'], 1]);
  assert.ok(found.schedules < 30);
  const text = (await loopsim(['explore', 'main.js'], { cwd })).stdout;
  assert.match(text, /^one order within 5 ms of jitter, apart from the times that it prints/);
  const status = async (file) => (await loopsim(['check', file, '--update'], { cwd })).status;
  assert.deepEqual([await status('loose.json'), await status('exact.json'), await status('steady.json')], [0, 1, 1]);
});

test('so are many rounded times', async (t) => {
  for (const time of ['((Date.now() - start) / 1000).toFixed(2)', 'new Date().toLocaleTimeString()']) {
    const source = `const start = Date.now();
      for (const step of [1, 2, 3, 4, 5]) setTimeout(() => console.log(step, ${time}), step * 1000);`;
    const { stdout } = await loopsim(['explore', 'main.js'], { cwd: scratch(t, { 'main.js': source }) });
    assert.match(stdout, /^one order within 5 ms of jitter, apart from the times that it prints/);
  }
});

test('so is a padded time', async (t) => {
  for (const pad of ['padStart', 'padEnd']) {
    const cwd = scratch(t, { 'main.js': after10(`1, String(ms).${pad}(5), 2`) });
    assert.equal((await explore(['main.js'], cwd)).orders.length, 1);
    assert.equal((await loopsim(['run', 'main.js'], { cwd })).stderr, '');
  }
});

test('numbers that a reading only picks are not taken for times', async (t) => {
  const source = after10('...(ms > 11 ? [1, 2, 3] : [4, 5, 6])');
  const found = await explore(['main.js'], scratch(t, { 'main.js': source }));
  assert.deepEqual([found.complete, outputs(found)], [true, ['1 2 3', '4 5 6']]);
});

test('a branch beside a printed time is still found', async (t) => {
  const found = await explore(['main.js'], scratch(t, { 'main.js': after10("ms, ms > 13 ? 'late' : 'on time'") }));
  assert.ok(outputs(found).some((text) => text.endsWith('late')));
  assert.ok(found.orders.length <= 3);
});

test('many points for --until are one order, with no guarantee of the point', async (t) => {
  const found = await explore(['main.js', '--until', '30'], scratch(t, { 'main.js': rounds(1) }));
  assert.deepEqual([found.complete, found.orders.length], [false, 1]);
  assert.match(found.shortfall, /--until/);
});

test('the cause of another cut says which way the run is off', async (t) => {
  const cwd = scratch(t, { 'main.js': 'setTimeout(console.log, 100, 1);' });
  const causeAt = async (until) => (await loopsim(['explore', 'main.js', '--until', until], { cwd })).stdout;
  assert.match(await causeAt('103'), /behind .* so --until cuts it there/);
  assert.match(await causeAt('100.01'), /ahead .* so --until does not cut it yet/);
});

test('--until may or may not come before the program ends', async (t) => {
  const found = await explore(['main.js', '--until', '102'], scratch(t, { 'main.js': 'setTimeout(() => {}, 100);' }));
  assert.deepEqual(
    found.orders.map(({ until }) => until),
    [undefined, true],
  );
});

test('what is only roughly varied is not guaranteed', async (t) => {
  const delay = (ms) => `const delays = require('perf_hooks').monitorEventLoopDelay({ resolution: 10 });
    delays.enable();
    setTimeout(() => console.log(delays.max > ${ms}e6), 100);`;
  const cwd = scratch(t, { 'near.js': delay(12), 'far.js': delay(500) });
  const near = await explore(['near.js'], cwd);
  assert.deepEqual([near.complete, outputs(near)], [false, ['false', 'true']]);
  assert.equal((await explore(['far.js'], cwd)).complete, true);
});

test('the result is the same for any number of jobs, and run hints at it', async (t) => {
  const cwd = scratch(t, { 'main.js': late });
  const found = await explore(['main.js', '--jobs', '1'], cwd);
  assert.deepEqual(await explore(['main.js', '--jobs', '2'], cwd), found);
  assert.match(found.orders[1].causes[0], /clock show 1\.\d+ ms more in the setTimeout 10 ms from main.js:2/);
  assert.match((await loopsim(['run', 'main.js'], { cwd })).stderr, /a race can change/);
});

test('the default has the very times that run prints, with threads too', async (t) => {
  const worker = "setImmediate(() => console.log('immediate')); console.log('main');";
  const source = `new (require('worker_threads').Worker)(${JSON.stringify(worker)}, { eval: true })
    .on('exit', () => console.log(performance.now()));`;
  const cwd = scratch(t, { 'main.js': source });
  const [{ stdout, schedule }] = (await explore(['main.js', '--max-schedules', '100'], cwd)).orders;
  for (const flags of [[], ['--schedule', schedule]]) {
    assert.deepEqual(lines((await loopsim(['run', 'main.js', ...flags], { cwd })).stdout), stdout);
  }
});
