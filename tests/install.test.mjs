// What `./dev install` and `./dev package` make must stand alone, wherever it is put.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, execute, lines, loopsim, root, scratch } from './support.mjs';

const build = path.dirname(binary);
const cache = fs.readFileSync(path.join(build, 'CMakeCache.txt'), 'utf8');
const setting = (name) => cache.match(new RegExp(`^${name}:\\w+=(.*)`, 'm'))[1];
const tools = path.dirname(setting('CMAKE_COMMAND'));
const toolchain = fs.realpathSync(path.dirname(tools));
const skip = /^CMAKE_CXX_FLAGS\w*:STRING=.*-fsanitize/m.test(cache) && 'a sanitized build is not for installing';
const manual = fs.readFileSync(path.join(root, 'docs/install.md'), 'utf8');
const glibc = /^(ld-linux.*|lib(c|m|dl|pthread|rt)\.so\.\d)$/;

async function succeed(program, args, options) {
  const { stdout, stderr, status } = await execute(program, args, options);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const tool = (name, args, cwd) =>
  succeed(path.join(tools, name), args, { cwd, env: { PATH: `${tools}:/usr/bin:/bin` } });

/** The loader must find every library under `folder`, apart from glibc's. */
async function assertLoadsFrom(folder, program, isOurs = (name) => !glibc.test(name)) {
  const listing = await succeed(program, [], { env: { LD_TRACE_LOADED_OBJECTS: '1' } });
  const found = [...listing.matchAll(/^\s(\S+) => (.*)/gm)].filter(([, name]) => isOurs(path.basename(name)));
  assert.notEqual(found.length, 0);
  for (const [line, , file] of found) assert.ok(path.normalize(file).startsWith(folder), line);
}

const programs = {
  'app.js': `
    const { Worker } = require('worker_threads');
    console.log(require('crypto').createHash('sha1').update('').digest('hex').slice(0, 8));
    console.log(String(require('zlib').brotliDecompressSync(require('zlib').brotliCompressSync('字'))));
    console.log((1234.5).toLocaleString('de'), new Date(0).toLocaleTimeString('en-GB', { timeZone: 'Asia/Tokyo' }));
    new Worker('console.log("worker")', { eval: true });`,
  'page.html': '<script>console.log(document.readyState)</script>',
  'steps.json': '{ "steps": [{ "op": "log", "text": "step" }] }',
};

test('an install replaces an older one, can be moved, and needs only glibc', { skip }, async (t) => {
  const older = ['lib/loopsim/libold.so', 'include/loopsim/old.h'];
  const others = { 'lib/libother.so': '', 'bin/loopsim': 'older' };
  const first = path.join(scratch(t), 'first prefix');
  fs.renameSync(scratch(t, { ...others, ...Object.fromEntries(older.map((name) => [name, ''])) }), first);
  await tool('cmake', ['--install', build, '--prefix', path.basename(first)], path.dirname(first));
  const prefix = path.join(path.dirname(first), 'moved 位置');
  fs.renameSync(first, prefix);
  const at = (name) => path.join(prefix, name);
  const installed = at('bin/loopsim');
  const cwd = scratch(t, programs);

  await t.test('it keeps to its own folders', () => {
    for (const name of older) assert.ok(!fs.existsSync(at(name)), name);
    assert.deepEqual(fs.readdirSync(at('lib')), ['cmake', 'libother.so', 'loopsim']);
    assert.deepEqual(fs.readdirSync(at('include')), ['loopsim']);
  });

  await t.test('it loads its own libraries, which need no newer glibc than the manual says', async () => {
    await assertLoadsFrom(at('lib/loopsim/'), installed);
    const files = [installed, ...fs.globSync('lib/loopsim/**/*.so*', { cwd: prefix }).map(at)];
    const headers = await tool('objdump', ['-p', ...files]);
    for (const rpath of headers.match(/(?<=R(UN)?PATH +)\S.*/g)) assert.match(rpath, /^\$ORIGIN[^:]*$/);
    const needed = Math.max(...headers.match(/(?<=GLIBC_2\.)\d+/g));
    assert.ok(needed <= Number(manual.match(/glibc 2\.(\d+)/)[1]), `glibc 2.${needed}`);
  });

  await t.test('every command works with an empty environment, through a link too', async () => {
    const link = path.join(scratch(t), 'link');
    fs.symlinkSync(installed, link);
    const printed = await succeed(link, ['run', 'app.js'], { cwd });
    assert.deepEqual(lines(printed), ['da39a3ee', '字', '1.234,5 09:00:00', 'worker']);
    const uses = ['run page.html', 'run app.js --io real', 'explore steps.json', 'emit steps.json', 'schema'];
    uses.push('report steps.json -o -', 'compare steps.json --runtime node10,node24');
    for (const args of uses.map((use) => use.split(' '))) {
      assert.equal(await succeed(installed, args, { cwd }), (await loopsim(args, { cwd })).stdout);
    }
    assert.match(await succeed(installed, ['check', '.', '--update', '--search=default'], { cwd }), /3 updated/);
    const verify = ['verify', 'steps.json', '--runs=1', '--with', process.execPath];
    assert.match(await succeed(installed, verify, { cwd }), /^ok/);
  });

  const tracing = await execute('/usr/bin/strace', ['-o', '/dev/null', '/bin/true']);
  await t.test('it looks at nothing where it was built', { skip: tracing.status !== 0 && 'no strace' }, async () => {
    const log = path.join(scratch(t), 'log');
    await succeed('/usr/bin/strace', ['-f', '-s999', '-e', 'trace=file', '-o', log, installed, 'run', 'app.js'], {
      cwd,
    });
    const paths = fs.readFileSync(log, 'utf8').match(/(?<=")\/[^"]*/g);
    assert.ok(paths.some((each) => each.endsWith('app.js')));
    const isFromBuild = (each) => [root, toolchain].some((folder) => each.startsWith(folder + '/'));
    assert.deepEqual(paths.filter(isFromBuild), []);
  });

  await t.test('it has the completions, and the licences', async () => {
    const completions = {
      bash: 'share/bash-completion/completions/loopsim',
      zsh: 'share/zsh/site-functions/_loopsim',
      fish: 'share/fish/vendor_completions.d/loopsim.fish',
    };
    for (const [shell, file] of Object.entries(completions)) {
      assert.equal(fs.readFileSync(at(file), 'utf8'), await succeed(installed, ['completion', shell]));
    }
    assert.ok(fs.existsSync(at('share/doc/loopsim/NOTICE.md')));
    const index = fs.readFileSync(at('share/doc/loopsim/licenses/INDEX'), 'utf8');
    for (const name of ['nodejs', 'icu', 'libuv']) assert.match(index, new RegExp(`^${name} \\d\\S*: \\w`, 'm'));
  });

  await t.test('its headers include only each other and the standard library', () => {
    for (const header of fs.globSync('include/loopsim/sim/**/*.h', { cwd: prefix })) {
      for (const [, name] of fs.readFileSync(at(header), 'utf8').matchAll(/^#include [<"](.*\/.*|uv\.h)[>"]/gm)) {
        assert.ok(name.startsWith('sys/') || fs.existsSync(at(`include/loopsim/${name}`)), `${header}: ${name}`);
      }
    }
  });

  await t.test('the example builds with find_package, and prints what the manual says', async () => {
    const folder = scratch(t);
    const settings = [`-DCMAKE_PREFIX_PATH=${prefix}`, `-DCMAKE_CXX_COMPILER=${setting('CMAKE_CXX_COMPILER')}`];
    await tool('cmake', ['-G', 'Ninja', '-S', at('share/doc/loopsim/docs/example'), '-B', folder, ...settings]);
    await tool('cmake', ['--build', folder]);
    const example = path.join(folder, 'example');
    await assertLoadsFrom(at('lib/loopsim/model/'), example, (name) => /^lib(uv|fmt)/.test(name));
    const source = fs.readFileSync(path.join(root, 'docs/example/example.cpp'), 'utf8');
    assert.ok(manual.includes(source.slice(source.indexOf('int main'))));
    assert.equal(await succeed(example, []), manual.match(/```text\n([^`]*)```/)[1]);
  });
});

test('the archive holds one folder, which runs where it is unpacked', { skip }, async (t) => {
  const folder = scratch(t, programs);
  // Compressing would take most of this suite's time.
  await tool('cpack', ['--config', path.join(build, 'CPackConfig.cmake'), '-G', 'TAR', '-B', folder]);
  const [archive] = fs.globSync('loopsim-*-linux-*.tar', { cwd: folder });
  fs.rmSync(path.join(folder, '_CPack_Packages'), { recursive: true });
  await tool('cmake', ['-E', 'tar', 'x', archive], folder);
  const prefix = path.join(folder, path.basename(archive, '.tar'));
  await assertLoadsFrom(prefix, path.join(prefix, 'bin/loopsim'));
  assert.equal(await succeed(path.join(prefix, 'bin/loopsim'), ['run', 'steps.json'], { cwd: folder }), 'step\n');
});
