// Files as people save them, and files that loopsim writes when writing goes wrong.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { binary, execute, loopsim, order, runSource, scratch } from './support.mjs';

const crlf = (text) => text.replaceAll('\n', '\r\n');
const bom = (text) => `\uFEFF${text}`;
const utf16 = (text) => Buffer.from(bom(text), 'utf16le');

describe('an input', () => {
  const script = 'setTimeout(() => console.log(`你好\n世界`))\n';
  const inputs = {
    'main.js': script,
    'main.mjs': script,
    'shebang.js': `#!/usr/bin/env node\n${script}`,
    'page.html': `<script>\n${script}</script>\n`,
    'main.json': '// 注释\n{ "steps": [\n{ "op": "log", "text": "你好\\n世界" }, /* last */\n] }\n',
  };
  for (const [name, text] of Object.entries(inputs)) {
    test(`${name} reads alike with a BOM, CRLF and spaces in its path`, async (t) => {
      // Node itself cannot take a BOM before a shebang.
      for (const saved of [crlf(text), ...(text.startsWith('#!') ? [] : [bom(crlf(text))])]) {
        const result = await runSource(t, saved, [], `我的 文件/a ${name}`);
        assert.deepEqual(order(result), { stdout: ['你好', '世界'], exit: 0 });
      }
    });

    test(`${name} in UTF-16 is read, or the encoding is named`, async (t) => {
      const { stdout, stderr } = await runSource(t, utf16(text), [], name);
      if (name.endsWith('.html')) assert.equal(stdout, '你好\n世界\n');
      else assert.match(stderr, /^loopsim: .*UTF-16.*save it as UTF-8\n(?!loopsim)/);
    });
  }

  test('a golden reads alike with a BOM and CRLF, and UTF-16 is named', async (t) => {
    const cwd = scratch(t, { 'a b.js': String.raw`console.log('你好 \r\n\n')` });
    await loopsim(['check', '.', '--update'], { cwd });
    const file = path.join(cwd, 'golden/a b.js.golden');
    const golden = fs.readFileSync(file, 'utf8');
    fs.writeFileSync(file, bom(crlf(golden)));
    assert.equal((await loopsim(['check', '.'], { cwd })).status, 0);
    fs.writeFileSync(file, utf16(golden));
    assert.match((await loopsim(['check', '.'], { cwd })).stdout, /a b\.js\.golden:1: .*UTF-16/);
  });
});

const contents = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
  );

describe('an output', () => {
  const outputs = [
    ['run', 'main.js', '--stats'],
    ['run', 'main.js', '--trace'],
    ['report', 'main.js', '-o'],
    ['check', 'main.js', '--junit'],
  ];
  const onFullDisk = (args, cwd) =>
    execute('/bin/sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', binary, ...args], { cwd });

  for (const args of outputs) {
    test(`${args.at(-1)} keeps the old file if the disk is full`, async (t) => {
      const files = { 'main.js': 'console.log(1)', out: 'old' };
      const cwd = scratch(t, files);
      const { stderr, status } = await onFullDisk([...args, 'out'], cwd);
      assert.deepEqual({ status, files: contents(cwd) }, { status: 125, files });
      assert.match(stderr, /out: File too large/);
      assert.match((await loopsim([...args, '/dev/full'], { cwd })).stderr, /\/dev\/full: No space left/);
    });
  }

  test('a link and its permissions stay', async (t) => {
    const cwd = scratch(t, { 'main.js': '', real: 'old' });
    fs.chmodSync(path.join(cwd, 'real'), 0o600);
    fs.symlinkSync('real', path.join(cwd, 'link'));
    await loopsim(['run', 'main.js', '--stats', 'link'], { cwd });
    assert.match(contents(cwd).real, /virtualMs/);
    assert.equal(fs.statSync(path.join(cwd, 'real')).mode & 0o777, 0o600);
  });

  test('a trace keeps the old file if the run is killed', async (t) => {
    const cwd = scratch(t, { 'main.js': 'console.error("begun"); for (;;);', out: 'old' });
    const child = spawn(binary, ['run', 'main.js', '--trace', 'out', '--max-steps', '1e12'], { cwd, env: {} });
    await once(child.stderr, 'data');
    child.kill('SIGKILL');
    await once(child, 'exit');
    assert.equal(contents(cwd).out, 'old');
  });

  describe('of --update', () => {
    const names = Array.from({ length: 12 }, (_, index) => `${index}.js`);
    const update = ['check', '.', '--update', '--jobs', '2'];

    /** A folder whose goldens are all out of date. */
    async function outdated(t) {
      const cwd = scratch(t, Object.fromEntries(names.map((name) => [name, "console.log('old')"])));
      await loopsim(update, { cwd });
      for (const name of names) fs.writeFileSync(path.join(cwd, name), "console.log('new'.repeat(1e4))");
      return cwd;
    }

    async function assertRecovers(cwd) {
      for (const name of names) {
        const golden = fs.readFileSync(path.join(cwd, `golden/${name}.golden`), 'utf8');
        assert.match(golden, /^loopsim golden [^|]+\| (old|(new){10000})\nexit 0\n$/);
      }
      await loopsim(update, { cwd });
      assert.match((await loopsim(['check', '.'], { cwd })).stdout, /^12 passed, 0 failed\n$/m);
    }

    test('on a full disk', async (t) => {
      const cwd = await outdated(t);
      const before = contents(cwd);
      const { stdout, status } = await onFullDisk(update, cwd);
      assert.deepEqual({ status, files: contents(cwd) }, { status: 1, files: before });
      assert.match(stdout, /cannot write golden\/0\.js\.golden: File too large/);
    });

    test('with a closed pipe', async (t) => {
      const cwd = await outdated(t);
      const child = spawn(binary, update, { cwd, env: {} });
      child.stdout.destroy();
      await once(child, 'exit');
      await assertRecovers(cwd);
    });

    for (const signal of ['SIGKILL', 'SIGINT']) {
      test(`with ${signal} as it writes`, async (t) => {
        const cwd = await outdated(t);
        const watcher = fs.watch(path.join(cwd, 'golden'), () => child.kill(signal));
        const child = spawn(binary, update, { cwd, env: {}, stdio: 'ignore' });
        await once(child, 'exit');
        watcher.close();
        await assertRecovers(cwd);
      });
    }
  });
});
