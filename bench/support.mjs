// What the benchmarks share.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const root = path.dirname(import.meta.dirname);
export const loopsim = path.join(root, 'build/loopsim');

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const scratchFolder = () => fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'loopsim-bench-'));

export const describeMachine = () => `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;

// An official build starts about three times faster than conda-forge's, so the peer gets the machine's own if it has one.
export const machineNode =
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, 'node'))
    .find((file) => !file.startsWith(root) && fs.existsSync(file)) ?? process.execPath;

/** @typedef {[binary: string, ...args: string[]]} Command */

/** @param {string} name */
export const workload = (name) => path.join(import.meta.dirname, 'workloads', name);

/** @param {Command} command @param {string} [cwd] */
export function time([binary, ...args], cwd) {
  const start = performance.now();
  const stdout = execFileSync(binary, args, { cwd, env: {}, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  return { ms: performance.now() - start, stdout };
}

/** @param {string} folder @param {Record<string, string>} files */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}
