// `report` without a browser: the command, and the steps that the page makes of its data.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import esbuild from 'esbuild';
import { puzzle, race, writeReport } from './report_support.mjs';
import { lines, loopsim, root, scratch } from './support.mjs';

const entryPoints = [path.join(root, 'sim/report/page/load.ts')];
const [loader] = esbuild.buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;
const { load } = await import(`data:text/javascript,${encodeURIComponent(loader.text)}`);

const dataIn = (html) => JSON.parse(html.match(/<script id="data" type="application\/json">(.*?)<\/script>/s)[1]);
const dataOf = async (t, files, flags) => dataIn(fs.readFileSync(await writeReport(t, files, flags), 'utf8'));
const stdoutOf = (order) => load(order).lines.flatMap((line) => (line.isError ? [] : [line.text]));

async function reportOn(t, source, flags = []) {
  const cwd = scratch(t, { 'main.js': source });
  const { stdout, ...result } = await loopsim(['report', 'main.js', '-o', '-', ...flags], { cwd });
  return { ...result, data: dataIn(stdout) };
}

test("each scenario's page has the run's output, and runs what its queues show", async () => {
  const files = fs.globSync('scenarios/*/*.json', { cwd: root }).filter((file) => !/\/_/.test(file));
  assert.ok(files.length > 40);
  for (const file of files) {
    const [page, printed] = await Promise.all([
      loopsim(['report', file, '-o', '-', '--max-schedules', '1', '--max-callbacks', '20000'], { cwd: root }),
      loopsim(['run', file, '--max-callbacks', '20000'], { cwd: root }),
    ]);
    const [order] = dataIn(page.stdout).orders;
    assert.deepEqual(stdoutOf(order), lines(printed.stdout), file);
    const run = load(order);
    run.steps.forEach(({ kind, task, loop }, at) => {
      if (kind !== 'started') return;
      assert.ok(task.scheduledAt <= at && (!task.cause || task.cause.scheduledAt <= task.scheduledAt), file);
      if (!['ticks', 'microtasks', 'immediates'].includes(task.queue)) return;
      const before = run.queues[loop].get(task.queue).findLast((state) => state.changedAt < at);
      assert.ok(before.front[0] === task, `${file}, step ${at + 1}`);
    });
  }
});

test('the same input gives the same bytes, with no path of the machine', async (t) => {
  const files = { 'main.js': `require('./part.js');\n${race}`, 'part.js': 'console.log(1);' };
  const pages = [await writeReport(t, files), await writeReport(t, files)];
  assert.equal(fs.readFileSync(pages[0], 'utf8'), fs.readFileSync(pages[1], 'utf8'));
});

test('a BOM, CRLF and a Chinese name change nothing', async (t) => {
  const clean = await dataOf(t, { '我的 程序.js': puzzle });
  assert.deepEqual(await dataOf(t, { '我的 程序.js': `\ufeff${puzzle.replaceAll('\n', '\r\n')}` }), clean);
  assert.deepEqual(clean.sources, [{ name: '我的 程序.js', text: puzzle }]);
});

test('sources come from the disk or from the world', async (t) => {
  const { sources } = await dataOf(t, {
    'a.json': JSON.stringify({ script: 'main.js', world: { files: { 'lib/b.js': 'console.log(2)' } } }),
    'main.js': `require('./lib/b.js')`,
  });
  assert.deepEqual(sources, [
    { name: 'main.js', text: `require('./lib/b.js')` },
    { name: 'lib/b.js', text: 'console.log(2)' },
  ]);
});

test('it has the orders that explore lists, and opens on the schedule that is given', async (t) => {
  const cwd = scratch(t, { 'main.js': race });
  const { orders } = JSON.parse((await loopsim(['explore', 'main.js', '--json'], { cwd })).stdout);
  const { data } = await reportOn(t, race, ['--schedule', orders[1].schedule]);
  assert.deepEqual(data.orders.map(stdoutOf), [orders[0].stdout, orders[1].stdout]);
  assert.deepEqual(data.orders[1].causes, orders[1].causes);
  assert.equal(data.firstOrder, 1);
});

test("a worker's message leads back to the line that sent it", async (t) => {
  const { orders } = await dataOf(
    t,
    {
      'main.js': `new (require('worker_threads').Worker)('./worker.js').on('message', (text) => console.log(text));`,
      'worker.js': `\nrequire('worker_threads').parentPort.postMessage('hello');`,
    },
    ['--max-schedules', '1'],
  );
  const { steps, lines } = load(orders[0]);
  const { running, loop } = steps[lines[0].printedAt];
  const sent = steps[running.scheduledAt];
  assert.deepEqual([loop, sent.loop, sent.stack.file, sent.stack.line], [0, 1, 'worker.js', 2]);
});

test('a long run is cut short, and keeps its true ending', async (t) => {
  const source = `let n = 0; (function go() { if (++n < 5000) setImmediate(go); else process.exitCode = 3; })();`;
  const { data, stderr, status } = await reportOn(t, source, ['--max-events', '100', '--max-schedules', '1']);
  const [{ trace, exitCode, ending }] = data.orders;
  assert.deepEqual([status, trace.isCut, exitCode, ending], [0, true, 3, 'exited']);
  assert.equal(trace.events.length, 100);
  assert.match(stderr, /only the first 100 events/);
});

test('lines of output count towards the limit', async (t) => {
  const { data } = await reportOn(t, `console.log('a\\n'.repeat(1000))`, ['--max-events', '100']);
  assert.ok(data.orders[0].trace.isCut && stdoutOf(data.orders[0]).length < 100);
});

test('an endless promise chain gives a page, and exit code 124', async (t) => {
  const flags = ['--max-events', '1000', '--max-steps', '1e7'];
  const { data, status, stderr } = await reportOn(t, '(async () => { for (;;) await 0; })();', flags);
  assert.deepEqual([status, data.orders[0].ending], [124, 'stopped']);
  assert.match(stderr, /raise --max-steps/);
  assert.match(data.orders[0].message, /^main\.js:1: /);
});

test("a program's own failure is only part of the story", async (t) => {
  const { data, status } = await reportOn(t, `throw new Error('broken');`);
  assert.deepEqual([status, data.orders[0].exitCode], [0, 1]);
  assert.ok(load(data.orders[0]).lines.some(({ text, isError }) => isError && text.includes('Error: broken')));
});

test('a real run is reported too', async (t) => {
  const { data } = await reportOn(t, `require('fs').stat('.', () => console.log('done'));`, ['--io', 'real']);
  assert.deepEqual(data.orders.map(stdoutOf), [['done']]);
});

test('it never overwrites what it runs, and says what it cannot write', async (t) => {
  const files = { 'page.html': '<script src="a.js"></script>', 'a.js': 'console.log(1)' };
  const cwd = scratch(t, files);
  for (const [out, message] of [
    ['./page.html', /would overwrite/],
    ['a.js', /would overwrite/],
    ['no/such.html', /-o no\/such.html: No such file/],
  ]) {
    const { status, stderr } = await loopsim(['report', 'page.html', '-o', out], { cwd });
    assert.equal(status, 125);
    assert.match(stderr, message);
  }
  for (const [name, text] of Object.entries(files)) assert.equal(fs.readFileSync(path.join(cwd, name), 'utf8'), text);
});
