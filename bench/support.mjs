// What the benchmarks share.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const root = path.dirname(import.meta.dirname);
export const loopsim = path.join(root, 'build/loopsim');

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const scratchFolder = () => fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'loopsim-bench-'));

export const describeMachine = () => `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;

/** The first program of that name outside the checkout. @param {string} name */
export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => !file.startsWith(root) && fs.existsSync(file));

// An official build starts about three times faster than conda-forge's, so the peer gets the machine's own if it has one.
export const machineNode = onPath('node') ?? process.execPath;

const maxBuffer = 1 << 28;

/** @typedef {[binary: string, ...args: string[]]} Command */

/** @param {string} name */
export const workload = (name) => path.join(import.meta.dirname, 'workloads', name);

/** @param {Command} command @param {string} [cwd] */
export function time([binary, ...args], cwd) {
  const start = performance.now();
  const { status, error, stdout, stderr } = spawnSync(binary, args, { cwd, env: {}, encoding: 'utf8', maxBuffer });
  if (status !== 0) throw error ?? new Error(`${binary} ${args.join(' ')} failed: ${stderr}`);
  return { ms: performance.now() - start, stdout, stderr };
}

// Node cannot ask for a child's peak memory.
const underPython = `import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, env={}, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)`;

/** Of the command's largest process. @param {Command} command @param {string} [cwd] */
export const peakMegabytes = (command, cwd) =>
  Number(execFileSync('python3', ['-c', underPython, ...command], { cwd, stdio: ['ignore', 'pipe', 'ignore'] }));

/** @param {string} folder @param {Record<string, string>} files */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}
