// Prints a Markdown table of peak memory after many runs in one process: memory.mjs [--most RUNS] [PATTERN]
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { loopsim, scratchFolder, writeFiles } from './support.mjs';

const { values: options, positionals } = parseArgs({
  options: { most: { type: 'string', default: '100000' } },
  allowPositionals: true,
});

/** @type {Record<string, [file: string, source: string]>} */
const programs = {
  'Timers, promises and files': [
    'main.js',
    `const fs = require('fs');
    setTimeout(() => fs.promises.writeFile('out', 'text').then(() => console.log(fs.readFileSync('out', 'utf8'))), 5);`,
  ],
  // The order in which the calls end is one of 1.5 million.
  'A new ES module in each run': [
    'main.mjs',
    `import fs from 'fs';
    const order = [];
    await Promise.all(Array.from({ length: 12 }, (_, call) => fs.promises.stat('.').then(() => order.push(call))));
    fs.writeFileSync('new.mjs', 'export const order = () => [' + order + ']');
    console.log((await import('./new.mjs')).order().length);`,
  ],
  'A worker': [
    'main.js',
    `const { Worker, parentPort } = require('worker_threads');
    if (parentPort) parentPort.postMessage('done');
    else new Worker(__filename).on('message', console.log);`,
  ],
  'A page': [
    'page.html',
    `<p id="note"></p>
    <script>requestAnimationFrame(() => console.log((document.getElementById('note').textContent = 'drawn')))</script>`,
  ],
};

/** @param {string} file */
function readIfThere(file) {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/**
 * `check` takes all the samples of a file in one child, whose peak this watches.
 * @param {[file: string, source: string]} program @param {number} runs
 */
async function peakMegabytes([file, source], runs) {
  using folder = scratchFolder();
  writeFiles(folder.path, { [file]: source });
  const args = ['check', file, '--update', '--timeout', '0', '--search', `${runs - 1}`];
  const check = spawn(loopsim, args, { cwd: folder.path, env: {}, stdio: 'ignore' });
  /** @type {Map<string, number>} */
  const peaks = new Map();
  for (; check.exitCode === null && check.signalCode === null; await sleep(50)) {
    for (const child of readIfThere(`/proc/${check.pid}/task/${check.pid}/children`).match(/\d+/g) ?? []) {
      const kilobytes = /VmHWM:\s*(\d+)/.exec(readIfThere(path.join('/proc', child, 'status')))?.[1];
      if (kilobytes) peaks.set(child, Number(kilobytes) / 1024);
    }
  }
  if (check.exitCode !== 0) throw new Error(`loopsim ${args.join(' ')} failed`);
  if (peaks.size !== 1) throw new Error(`the runs were seen in ${peaks.size} processes`);
  return [...peaks.values()][0];
}

const counts = [100, 10, 1].map((share) => Math.round(Number(options.most) / share));
console.log(`| program | ${counts.map((runs) => `${runs.toLocaleString('en')} runs, MB`).join(' | ')} |`);
console.log('|---|--:|--:|--:|');
for (const [name, program] of Object.entries(programs)) {
  if (!new RegExp(positionals[0] ?? '').test(name)) continue;
  const peaks = [];
  for (const runs of counts) peaks.push((await peakMegabytes(program, runs)).toFixed(0));
  console.log(`| ${name} | ${peaks.join(' | ')} |`);
}
