// A run must not be able to tell which snapshot it started from, or whether it started from one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { lines, loopsim, runSource, scratch } from './support.mjs';

/** Source of a function that lists a global object's members, and those of the language's objects, in order. */
const listMembers = `(global) => {
  const owners = [global];
  for (const name of ['Atomics', 'DataView', 'Error', 'Iterator', 'Math', 'Promise', 'RegExp', 'Symbol', 'WebAssembly']) {
    owners.push(global[name], global[name].prototype ?? {});
  }
  const describe = (owner) => Reflect.ownKeys(owner).map((key) => String(key) + owner.propertyIsEnumerable(key));
  return owners.map(describe).join('\\n');
}`;

async function printed(...args) {
  const { stdout, stderr, status } = await runSource(...args);
  assert.deepEqual({ stderr, status }, { stderr: '', status: 0 });
  return stdout;
}

test('files that were loaded ahead cost the same virtual time, at the same moment', async (t) => {
  const source = `
    const times = [performance.now()];
    for (const name of ['buffer', 'fs/promises', 'fs', 'util']) {
      console.log(Object.keys(require(name)).join());
      times.push(performance.now());
    }
    require('fs').stat('.', () => console.log(times, performance.now()));`;
  // Only a program's opening is searched for signs of fs.
  assert.equal(await printed(t, source), await printed(t, ' '.repeat(5000) + source));
});

test('a worker, which loads the library itself, has the same globals as the main thread', async (t) => {
  const source = `
    const members = (${listMembers})(globalThis);
    const { Worker, isMainThread, parentPort } = require('worker_threads');
    if (isMainThread) new Worker(__filename).on('message', (others) => require('assert').equal(others, members));
    else parentPort.postMessage(members), console.log(members.includes('Float16Array'));`;
  assert.equal(await printed(t, source), 'true\n');
});

test('an iframe, which loads the library itself, has the same globals as the top window', async (t) => {
  const source = `
    const frame = document.body.appendChild(document.createElement('iframe'));
    const [own, others] = [window, frame.contentWindow].map((global) => (${listMembers})(global).split(/[,\\n]/));
    console.log(own.filter((name) => others.includes(name)).join() === others.join(), typeof SharedArrayBuffer);`;
  assert.equal(await printed(t, source, ['--runtime', 'chrome']), 'true undefined\n');
});

test('each run has its own seed, date, pid and arguments', async (t) => {
  const source = `for (const value of [Math.random(), performance.timeOrigin, process.pid, process.argv[2]]) console.log(value);`;
  const [one, other] = await Promise.all(['1', '2'].map((seed) => printed(t, source, ['--seed', seed, `a${seed}`])));
  assert.equal(lines(one).filter((line) => !lines(other).includes(line)).length, 4);
});

test('runs of several runtimes in one process leave nothing to each other', async (t) => {
  const body = `console.log(globalThis.mark, [].mark, console.mark, Math.random(), performance.now());
    globalThis.mark = Array.prototype.mark = console.mark = 1;`;
  const kinds = {
    'plain.js': body,
    'files.js': `const fs = require('fs'); console.log(fs.mark); fs.mark = 1; ${body}`,
    'page.html': `<script>${body}</script>`,
  };
  const copies = (prefix) => Object.entries(kinds).map(([name, text]) => [prefix + name, text]);
  const cwd = scratch(t, Object.fromEntries([...copies('a-'), ...copies('b-')]));
  for (const [name] of [...copies('a-'), ...copies('b-')]) await loopsim(['check', name, '--update'], { cwd });
  const { stdout, status } = await loopsim(['check', '.', '--jobs', '1'], { cwd });
  assert.match(stdout, /6 passed, 0 failed/);
  assert.equal(status, 0);
});

test('DOM interfaces that were built ahead look the same, and cost the same virtual time', async (t) => {
  const source = `
    const times = [performance.now()];
    for (const make of [() => document.body, () => document.createElement('button'), () => new PointerEvent('click')]) {
      const keys = [];
      for (const key in make()) keys.push(key);
      console.log(keys.join());
      times.push(performance.now());
    }
    console.log(times.join(), document.querySelector('body').localName);`;
  const [ahead, late] = [source, ' '.repeat(5000) + source].map((text) => printed(t, text, ['--runtime', 'chrome']));
  assert.equal(await ahead, await late);
});
