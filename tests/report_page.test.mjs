// The report's page in a real Chromium (CHROMIUM, or the one on PATH), with real clicks and keys.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { puzzle, race, writeReport } from './report_support.mjs';

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => ['chromium', 'google-chrome'].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));

let browser;

/** The test fails if the page reports an error or asks for anything but itself. */
async function open(t, files, { flags, ...options } = {}) {
  const url = pathToFileURL(await writeReport(t, files, flags)).href;
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, offline: true, ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => faults.push(message.text()));
  page.on('request', (request) => request.url() === url || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(url);
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const queue = (page, name) => texts(page, `#queues ol[aria-label="${name}"] .chip > span`);
const printed = (page) => texts(page, '#console .row:not(.ahead) .text');
const lit = (page) => texts(page, '.stage[aria-current] > span');
const currentLine = (page) => texts(page, '#source [aria-current] .number');
const stepOf = async (page) => Number(await page.inputValue('#scrubber'));
const clickLine = (page, text) => page.locator('#console .text').getByText(text, { exact: true }).click();

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

describe('the page', { skip: !executablePath && 'no Chromium was found' }, () => {
  before(async () => (browser = await chromium.launch({ executablePath })));
  after(() => browser.close());

  test('steps both ways through a promise puzzle', async (t) => {
    const page = await open(t, { 'main.js': puzzle });
    await press(page, ']', 'ArrowRight');
    assert.deepEqual(await currentLine(page), ['3']);
    assert.deepEqual(await texts(page, '#stack code'), ['fetchUser', '(top level)', 'main script']);
    assert.deepEqual(await queue(page, 'Microtasks'), ['“then”', 'fetchUser']);
    assert.deepEqual(await queue(page, 'Ticks'), ['“tick”']);
    const before = await page.innerText('main');

    await press(page, 'Shift+ArrowRight');
    assert.deepEqual([await lit(page), await queue(page, 'Ticks')], [['main', 'ticks'], []]);
    await press(page, 'Shift+ArrowLeft', ']');
    await page.click('#next');
    assert.equal(await page.innerText('main'), before);
    await page.click('#back');
    await press(page, 'ArrowLeft');
    assert.deepEqual(await printed(page), []);

    await press(page, 'End');
    assert.deepEqual(await printed(page), ['async start', 'tick', 'then', 'after await', 'immediate', 'timeout']);
    await press(page, '[');
    assert.deepEqual(await lit(page), ['timers']);
  });

  test('a line of output leads to its cause', async (t) => {
    const page = await open(t, { 'main.js': puzzle });
    await clickLine(page, 'after await');
    assert.deepEqual([await currentLine(page), await texts(page, '#source .origin .number')], [['4'], ['3']]);
    assert.deepEqual(await texts(page, '#causes .link'), ['await fetchUser', 'main script']);
    await press(page, 'c');
    assert.equal(await page.innerText('#what'), 'Line 3 queues the await microtask.');
    await page.click('#console .tag.timer');
    assert.deepEqual(await currentLine(page), ['6']);
  });

  test('plays, pauses and scrubs', async (t) => {
    const page = await open(t, { 'main.js': puzzle });
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    await press(page, 'Space');
    await page.clock.runFor(3000);
    await press(page, 'Space');
    await page.clock.runFor(3000);
    assert.equal(await stepOf(page), 3);
    await page.selectOption('#speed', '1000');
    await page.click('#play');
    await page.clock.runFor(200);
    assert.deepEqual([await page.innerText('#play'), await lit(page)], ['Play', ['exit']]);
    const last = await stepOf(page);
    await page.click('#scrubber');
    assert.ok(Math.abs((await stepOf(page)) - last / 2) <= 1);
  });

  test('shows the jobs that wait for a thread', async (t) => {
    const job = { op: 'pool', ms: 100, do: [{ op: 'log', text: 'job {i}' }] };
    const timer = { op: 'setTimeout', ms: 50, do: [{ op: 'log', text: 'halfway' }] };
    const steps = [{ op: 'repeat', times: 3, do: [job] }, timer];
    const page = await open(t, { 'a.json': JSON.stringify({ world: { poolSize: 2 }, steps }, null, 2) });
    await clickLine(page, 'halfway');
    assert.deepEqual(await queue(page, 'Pool threads'), ['“job 0”', '“job 1”']);
    assert.deepEqual(await queue(page, 'Waiting jobs'), ['“job 2”']);
    await page.click('#queues .chip.waiting');
    assert.match(await page.innerText('#why'), /No thread is free/);
    assert.match(await page.getAttribute('#timeline', 'aria-label'), /Main thread, Thread 1, Thread 2, Waiting/);
  });

  test("shows microtasks between the listeners of a user's click", async (t) => {
    const page = await open(t, {
      'a.json': JSON.stringify({ script: 'a.html', world: { input: [{ atMs: 100, click: '#go' }] } }),
      'a.html': `<button id="go"></button><script>
        go.addEventListener('click', () => queueMicrotask(() => console.log('microtask')));
        go.addEventListener('click', () => requestAnimationFrame(() => console.log('frame')));
      </script>`,
    });
    await clickLine(page, 'microtask');
    assert.deepEqual([await lit(page), await currentLine(page)], [['task', 'microtasks'], ['2']]);
    assert.equal((await texts(page, '#stack code')).at(-1), 'click #go');
    await clickLine(page, 'frame');
    assert.deepEqual(await lit(page), ['render']);
  });

  test("passes over the runtime's own microtasks unless asked", async (t) => {
    const page = await open(t, { 'main.mjs': `console.log('module');` });
    await press(page, 'Shift+ArrowRight');
    assert.match(await page.innerText('#what'), /The ES module .*starts/);
    const at = await stepOf(page);
    await page.check('#internals');
    await press(page, 'ArrowLeft');
    assert.equal(await stepOf(page), at - 1);
  });

  test('gives a worker its own lane and queues', async (t) => {
    const page = await open(
      t,
      {
        'main.js': `new (require('worker_threads').Worker)('./worker.js');`,
        'worker.js': `setTimeout(function later() {}, 20);`,
      },
      { flags: ['--max-schedules', '1'] },
    );
    assert.match(await page.getAttribute('#timeline', 'aria-label'), /Main thread, Worker 1/);
    await press(page, 'End');
    while (!(await page.innerText('#what')).includes('(later) starts') && (await stepOf(page)) > 0)
      await press(page, 'Shift+ArrowLeft');
    assert.deepEqual(await texts(page, '#queue-title'), ['Queues: Worker 1']);
    assert.deepEqual([await page.inputValue('#source-name'), await currentLine(page)], ['worker.js', ['1']]);
  });

  test('switches between orders, and shows where they part and why', async (t) => {
    const page = await open(t, { 'main.js': race });
    await page.click('#to-parting');
    assert.deepEqual(await lit(page), ['timers']);
    await page.selectOption('#order', { index: 1 });
    assert.deepEqual(await lit(page), ['check']);
    assert.match(
      await page.innerText('#parting'),
      /runs the setImmediate .* default runs the setTimeout .* Why: .*main\.js:1/,
    );
    await page.click('#last');
    assert.deepEqual(await printed(page), ['immediate', 'timeout']);
    await press(page, 'o', 'End');
    assert.deepEqual(await printed(page), ['timeout', 'immediate']);
  });

  test('the timeline zooms, pans and jumps', async (t) => {
    const page = await open(t, { 'main.js': puzzle });
    const range = async () => (await page.innerText('#range')).match(/[\d.]+/g).map(Number);
    const [, whole] = await range();
    await press(page, '+');
    assert.deepEqual(await range(), [1, Math.ceil(whole / 2)]);
    const { x, y, width } = await page.locator('#timeline').boundingBox();
    await page.mouse.move(x + width - 10, y + 25);
    await page.mouse.down();
    await page.mouse.move(x + 10, y + 25, { steps: 2 });
    await page.mouse.up();
    assert.deepEqual([(await range())[1], await stepOf(page)], [whole, 0]);
    await page.click('#by-time');
    await page.mouse.click(x + width / 2, y + 25);
    assert.match(await page.innerText('#what'), /the loop sleeps in the poll phase/);
    await page.mouse.wheel(0, -480);
    await page.locator('#range', { hasText: /^[1-9]/ }).waitFor();
  });

  test("a program's text stays text", async (t) => {
    const markup = '</script><!--<script><b id=made>`$&`</b>';
    const source = `const o = { ${JSON.stringify(markup)}() { console.log(${JSON.stringify(markup)}, '\\x1b[31m'); } };
      setTimeout(Object.values(o)[0]);`;
    const files = { '<i>.json': JSON.stringify({ description: markup, script: 'a.js' }), 'a.js': source };
    const page = await open(t, files);
    await press(page, ']');
    assert.deepEqual(await printed(page), [`${markup} \\x1B[31m`]);
    assert.deepEqual(await texts(page, '#source .text'), source.split('\n'));
    assert.deepEqual(await texts(page, 'h1, #description'), ['<i>.json', markup]);
    assert.ok((await page.innerText('#what')).includes(markup));
    assert.equal(await page.locator('b, i').count(), 0);
  });

  test('fits a phone, follows the theme, and names every control', async (t) => {
    const phone = { viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme: 'dark' };
    const page = await open(t, { 'main.js': `${puzzle}${race}// ${'long '.repeat(100)}` }, phone);
    await page.tap('#to-parting');
    assert.ok(await page.locator('html').evaluate((html) => html.scrollWidth <= html.clientWidth));
    const background = () => page.locator('body').evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);
    assert.equal(await background(), 'rgb(16, 19, 25)');
    await page.tap('#theme');
    assert.equal(await background(), 'rgb(243, 244, 247)');
    assert.doesNotMatch(await page.locator('body').ariaSnapshot(), /- (button|slider|combobox|img|group)(?! ")/);
  });

  test('draws only what is in sight of 100,000 events', async (t) => {
    const source = `for (let i = 0; i < 25000; i++) queueMicrotask(() => console.log(i));`;
    const page = await open(t, { 'main.js': source });
    await press(page, ']');
    assert.match(await page.innerText('#queues'), /and 24,991 more/);
    await press(page, 'End', '[');
    assert.ok((await stepOf(page)) >= 100_000);
    assert.deepEqual(await texts(page, '#console [aria-current] .text'), ['24999']);
    assert.ok((await page.locator('*').count()) < 600);
  });
});
