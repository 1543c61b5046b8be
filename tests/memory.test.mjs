// Many runs share one process. Each here holds so much that, were it kept, a later one would reach the memory limit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loopsim, scratch } from './support.mjs';

const ballast = 'globalThis.ballast = [Array(500_000).fill(0.5), new Uint8Array(4e6)];';

async function assertPasses(t, files, ...args) {
  const flags = ['--update', '--jobs', '1', '--max-memory', '64'];
  const { stdout, status } = await loopsim(['check', ...args, ...flags], { cwd: scratch(t, files) });
  assert.equal(status, 0, stdout);
}

const programs = {
  'pending-work.js': `${ballast} setInterval(() => {}, 1e3); setImmediate(process.exit); require('fs').stat('.', () => {});
    require('net').createServer().listen(0); Promise.reject(1).catch(() => {}); eval('() => ballast');`,
  'module.mjs': `${ballast} await import('node:fs'); new (await import('node:async_hooks')).AsyncLocalStorage().enterWith(ballast);`,
  'worker.js': `${ballast} const { Worker, isMainThread } = require('worker_threads');
    if (isMainThread) new Worker(__filename, { workerData: ballast });`,
  'page.html': `<iframe></iframe><script type="module">${ballast} frames[0].kept = ballast; requestAnimationFrame(() => {});
    new Worker(URL.createObjectURL(new Blob(['${ballast}'])));</script>`,
};

for (const [file, source] of Object.entries(programs)) {
  test(`a run of ${file} frees what it held`, (t) => assertPasses(t, { [file]: source }, file, '--search', '40'));
}

test('the code of earlier programs is freed', (t) => {
  const entry = (_, index) => [`${index}.mjs`, `export const text = () => '${`${index}`.padEnd(1e6, 'x')}';`];
  return assertPasses(t, Object.fromEntries(Array.from({ length: 100 }, entry)), '.', '--search', 'default');
});
