import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, lines, loopsim, root, scratch, withChromium } from './support.mjs';

const { PATH } = process.env;
const withNode = ['--with', process.execPath];
const sync = "console.log('a'); Promise.resolve().then(() => console.log('c')); console.log('b');";

/** Every process of a run has the temporary folder in its environment or its arguments. */
function assertNothingLeft(TMPDIR) {
  const mentions = (file) => {
    try {
      return fs.readFileSync(file, 'latin1').includes(TMPDIR);
    } catch {
      return false;
    }
  };
  assert.deepEqual([...fs.globSync('/proc/[0-9]*/{environ,cmdline}').filter(mentions), ...fs.readdirSync(TMPDIR)], []);
}

async function verify(t, files, args, cwd = scratch(t, files)) {
  if (files.fake) fs.chmodSync(path.join(cwd, 'fake'), 0o755);
  const TMPDIR = scratch(t);
  const result = await loopsim(['verify', ...args], { cwd, env: { PATH, TMPDIR }, timeout: 280_000 });
  assertNothingLeft(TMPDIR);
  return { ...result, cwd };
}

/** A Node that gives its true version, and otherwise does what the shell command says. */
const fake = (command) =>
  `#!/bin/sh\nnode='${process.execPath}'\n[ "$1" = --version ] && exec "$node" "$1"\n${command}\n`;

for (const [name, flags, options] of [
  ['Node', [...withNode, '--jobs', '2'], {}],
  ['Chromium', ['--with', 'chromium'], withChromium],
]) {
  test(`the scenarios hold in ${name}`, options, async (t) => {
    const { stdout, status } = await verify(t, {}, ['scenarios', '--runs', '1', ...flags], root);
    assert.equal(status, 0, stdout);
    assert.match(stdout, /\n[1-9]\d+ passed, 0 failed, \d+ skipped\n$/);
  });
}

test('a runtime that is wrong fails, with a diff, in JUnit too', async (t) => {
  const files = { 'a.js': sync, fake: fake('"$node" "$@" | sort -r') };
  const { stdout, status, cwd } = await verify(t, files, ['a.js', '--with', './fake', '--runs=2', '--junit', 'j.xml']);
  assert.equal(status, 1);
  assert.match(stdout, /2x NOT PREDICTED +c \| b \| a\n--- nearest predicted\n\+\+\+ real\n@@/);
  assert.match(stdout, /0x predicted, not seen +a \| b \| c\n/);
  assert.match(fs.readFileSync(path.join(cwd, 'j.xml'), 'utf8'), /classname="loopsim.node24"[^]*<failure/);
});

test('a longer stall is named as the cause, unless it is there every time', async (t) => {
  const source = "setTimeout(() => console.log('late'), 330); setTimeout(() => console.log('early'), 300);";
  const stalled = "sleep 0.3; printf 'late\\nearly\\n'";
  const once = fake(`mkdir "$0.ran" 2>/dev/null || exec "$node" "$@"; ${stalled}`);
  const flags = ['a.js', '--with', './fake', '--runs', '1'];
  const accident = await verify(t, { 'a.js': source, fake: once }, flags);
  assert.equal(accident.status, 0, accident.stdout);
  assert.match(accident.stdout, /1x stalled +late \| early\n +a longer stall explains it, and --jitter 80/);
  assert.equal((await verify(t, { 'a.js': source, fake: fake(stalled) }, flags)).status, 1);
});

test('an order that the search did not list is pursued', async (t) => {
  const files = {
    'a.js': "setTimeout(() => console.log('a'), 20); setTimeout(() => console.log('b'), 19);",
    fake: fake("printf 'a\\nb\\n'"),
  };
  const { stdout, status } = await verify(t, files, ['a.js', '--with', './fake', '--search', 'default']);
  assert.equal(status, 0);
  assert.match(stdout, /5x predicted +a \| b\n/);
});

test('a run that is cut short must have come about as far as predicted', async (t) => {
  const scenario = JSON.stringify({ world: { untilMs: 400 }, steps: [{ op: 'setInterval', ms: 1e4, do: [] }] });
  assert.equal((await verify(t, { 's.json': scenario }, ['s.json', ...withNode, '--runs', '1'])).status, 0);
  assert.equal((await verify(t, { 's.json': scenario, fake: fake('') }, ['s.json', '--with', './fake'])).status, 1);
});

test('shaking brings a rare order about', async (t) => {
  const files = { 'a.js': "setTimeout(() => console.log('a'), 140);\nsetTimeout(() => console.log('b'), 100);" };
  const { stdout } = await verify(t, files, ['a.js', ...withNode, '--runs', '3', '--jitter', '50', '--shake']);
  assert.match(stdout, /[1-9]x predicted(, shaken out)? +a \| b\n/);
});

test('a program finds its files, and what it writes is gone afterwards', async (t) => {
  const source = `const fs = require('fs');
    console.log(fs.readFileSync('disk', 'utf8'), fs.readFileSync('world', 'utf8'), Date.now());
    fs.writeFileSync('disk', 'changed');`;
  const files = { 'a.js': source, disk: '1', 's.json': '{"script": "a.js", "world": {"files": {"world": "2"}}}' };
  const { stdout, status, cwd } = await verify(t, files, ['s.json', ...withNode, '--runs', '2']);
  assert.equal(status, 0, stdout);
  assert.equal(fs.readFileSync(path.join(cwd, 'disk'), 'utf8'), '1');
});

test('a missing binary is exit 125, with how to get one', async (t) => {
  const cwd = scratch(t, { 'a.html': '' });
  for (const flags of [[], ['--with', './chromium']]) {
    const { stderr, status } = await loopsim(['verify', 'a.html', ...flags], { cwd });
    assert.equal(status, 125);
    assert.match(stderr, /apt-get install chromium/);
  }
});

test('nothing is left after a timeout or Ctrl-C', async (t) => {
  const files = { 'a.js': sync, fake: fake('setsid sleep 600 & touch "$0.ran"; sleep 600') };
  const { stdout, status, cwd } = await verify(t, files, ['a.js', '--with', './fake', '--timeout', '5']);
  assert.equal(status, 1);
  assert.match(stdout, /still running after 5 s/);

  fs.rmSync(path.join(cwd, 'fake.ran'));
  const [TMPDIR, watcher] = [scratch(t), fs.watch(cwd)];
  t.after(() => watcher.close());
  const child = spawn(binary, ['verify', 'a.js', '--with', './fake'], { cwd, env: { PATH, TMPDIR } });
  await once(watcher, 'change');
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
  assertNothingLeft(TMPDIR);
});

test('a page gets its files and routes, and is heard to its end', withChromium, async (t) => {
  const world = {
    files: { 'a.js': "console.log('a')" },
    network: [{ url: '/b.js', latencyMs: 200, body: "console.log('b')" }],
  };
  const files = {
    'page.html': '<script src="a.js"></script><script src="b.js"></script><script>console.log("c", [1], 2)</script>',
    'served.json': JSON.stringify({ script: 'page.html', world }),
    // Only the real browser takes this branch, so nothing predicts the late line.
    'slow.html': '<script>if (self[Symbol.for("loopsim.idle")]) setTimeout(() => console.log("late"), 2000)</script>',
  };
  const { stdout } = await verify(t, files, ['.', '--runs', '1', '--json']);
  const seen = lines(stdout)
    .map(JSON.parse)
    .map(({ verdict, orders }) => [verdict, orders.find(({ runs }) => runs).stdout]);
  assert.deepEqual(seen, [
    ['passed', ['a', 'b', 'c Array(1) 2']],
    ['failed', ['late']],
  ]);
});

test('a request that the page aborts is not waited for', withChromium, async (t) => {
  const files = {
    'page.html': `<script>fetch('/slow', { signal: AbortSignal.timeout(200) }).catch((error) => console.log(error.name))</script>`,
    'abort.json': JSON.stringify({ script: 'page.html', world: { network: [{ url: '/slow', latencyMs: 1500 }] } }),
  };
  const { stdout, status } = await verify(t, files, ['abort.json', '--runs', '1']);
  assert.equal(status, 0, stdout);
});

test("a worker's own worker is heard", withChromium, async (t) => {
  const files = {
    'page.html': "<script>new Worker('outer.js')</script>",
    'outer.js': "new Worker('inner.js')",
    'inner.js': "console.log('inner')",
  };
  const { stdout, status } = await verify(t, files, ['page.html', '--runs', '1']);
  assert.equal(status, 0, stdout);
});
