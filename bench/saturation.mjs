// Prints predicted against measured finish times for a real Node with a saturated pool: saturation.mjs [--node BINARY]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine, loopsim, median, scratchFolder } from './support.mjs';

const { values: options } = parseArgs({
  options: {
    node: { type: 'string', default: process.execPath },
    runs: { type: 'string', default: '7' },
    rounds: { type: 'string', default: '500000' },
  },
});

using folder = scratchFolder();
const script = path.join(import.meta.dirname, 'workloads/saturated.js');

/** @param {string} binary @param {string[]} args @returns {Record<string, number>} */
const finishTimes = (binary, args, env = {}) =>
  JSON.parse(execFileSync(binary, args, { env, encoding: 'utf8', stdio: 'pipe' }));

/** @param {number} hashes @param {number} threads */
function measure(hashes, threads) {
  const runs = Array.from({ length: Number(options.runs) }, () =>
    finishTimes(options.node, [script, `${hashes}`, options.rounds], { UV_THREADPOOL_SIZE: `${threads}` }),
  );
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}

/** @param {number} hashes @param {number} poolSize @param {number} rounds */
function predict(hashes, poolSize, rounds) {
  const file = path.join(folder.path, 'scenario.json');
  fs.writeFileSync(file, JSON.stringify({ script, world: { poolSize, cores: os.availableParallelism() } }));
  return finishTimes(loopsim, ['run', file, `${hashes}`, `${Math.round(rounds)}`]);
}

// The cost table is for a typical machine. One hash alone says how this one differs; the queueing is all predicted.
const rounds = Number(options.rounds);
const slowness = measure(1, 4)['hash 1'] / predict(1, 4, rounds)['hash 1'];

const version = execFileSync(options.node, ['--version'], { encoding: 'utf8' }).trim();
console.log(`Node ${version}; ${describeMachine()}. One hash takes ${slowness.toFixed(2)} times the default cost.\n`);
console.log('| hashes | threads | callback | predicted, ms | scaled, ms | measured, ms | error of scaled |');
console.log('|--:|--:|---|--:|--:|--:|--:|');
for (const [hashes, threads] of [
  [6, 2],
  [6, 4],
  [12, 4],
]) {
  const columns = [
    predict(hashes, threads, rounds),
    predict(hashes, threads, rounds * slowness),
    measure(hashes, threads),
  ];
  for (const name of ['hash 1', 'stat', 'readFile', `hash ${hashes}`]) {
    const times = columns.map((column) => column[name]);
    const error = `${((times[1] / times[2] - 1) * 100).toFixed(0)}%`;
    console.log(`| ${[hashes, threads, name, ...times.map((ms) => ms.toFixed(0)), error].join(' | ')} |`);
  }
}
