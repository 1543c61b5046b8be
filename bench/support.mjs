// What the benchmarks share.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const root = path.dirname(import.meta.dirname);
export const loopsim = path.join(root, 'build/loopsim');

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const scratchFolder = () => fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'loopsim-bench-'));

export const describeMachine = () => `${os.availableParallelism()} cores of ${os.cpus()[0].model}`;
