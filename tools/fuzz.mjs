// The differential fuzzer: seeded random programs go through `loopsim verify`, and each mismatch is shrunk.
//
//   node tools/fuzz.mjs node|chrome FIRST-LAST [--no-shrink] [-- FLAGS FOR VERIFY]
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { parseArgs } from 'node:util';
import { nodeProgram } from './fuzz/node_program.mjs';
import { pageProgram } from './fuzz/page_program.mjs';

/** @typedef {{ extension: string, source: string }} Program */
/** @typedef {{ file: string, verdict: string, reason: string, orders: { standing: string, diff: string }[] }} Result */

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'no-shrink': { type: 'boolean' } } });
const [kind, seeds = '', ...flags] = positionals;
const [first, last = first] = seeds.split('-').map(Number);
if (!['node', 'chrome'].includes(kind) || !(first > 0 && last >= first)) {
  console.error('usage: node tools/fuzz.mjs node|chrome FIRST-LAST [--no-shrink] [-- FLAGS FOR VERIFY]');
  process.exit(125);
}
const binary = process.env.LOOPSIM ?? path.join(import.meta.dirname, '../build/loopsim');
const defaults = { '--runs': '1', '--search': 'default', '--max-schedules': '2000', '--timeout': '120' };
for (const [flag, value] of Object.entries(defaults)) if (!flags.includes(flag)) flags.push(flag, value);
if (!flags.includes('--with')) flags.push(...(kind === 'node' ? ['--with', process.execPath] : ['--runtime', kind]));

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-fuzz-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

/** Verifies them in one process, and so in one browser. @param {Program[]} programs @returns {AsyncGenerator<Result>} */
async function* verify(programs) {
  const folder = fs.mkdtempSync(path.join(scratch, 'programs-'));
  for (const [index, { extension, source }] of programs.entries()) {
    fs.writeFileSync(path.join(folder, String(index).padStart(7, '0') + extension), source);
  }
  const cwd = fs.mkdtempSync(path.join(scratch, 'empty-'));
  const child = spawn(binary, ['verify', folder, '--json', ...flags], { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  let count = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    count++;
    yield JSON.parse(line);
  }
  if (count !== programs.length) throw new Error(`verify gave ${count} results for ${programs.length} programs`);
}

/** @param {Result} result */
function describe({ reason, orders }) {
  const stray = orders.find(({ standing }) => standing === 'unpredicted') ?? orders.find(({ diff }) => diff);
  return `${reason}\n${stray?.diff ?? ''}`;
}

/** @param {Program} program @param {Result} result */
async function shrunk({ extension, source }, result) {
  const { shrink } = await import('./fuzz/shrink.mjs');
  const results = new Map([[source, result]]);
  const smallest = await shrink(source, async (sources) => {
    const found = await Array.fromAsync(verify(sources.map((each) => ({ extension, source: each }))));
    const fails = found.map(({ verdict, reason }) => verdict === result.verdict && reason === result.reason);
    for (const [index, each] of sources.entries()) if (fails[index]) results.set(each, found[index]);
    return fails;
  });
  return smallest + describe(results.get(smallest) ?? result);
}

const make = kind === 'node' ? nodeProgram : pageProgram;
const programs = Array.from({ length: last - first + 1 }, (_, index) => make(first + index));
const counts = new Map([['agreed', 0]]);
/** @type {[number, Result][]} */
const mismatches = [];
let seed = first;
for await (const result of verify(programs)) {
  const wasStalled = result.orders.some(({ standing }) => standing === 'stalled');
  const outcome = result.verdict !== 'passed' ? result.verdict : wasStalled ? 'agreed after a stall' : 'agreed';
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  if (result.verdict !== 'passed') console.log(`seed ${seed} ${result.verdict}: ${describe(result)}`);
  if (result.verdict === 'failed') mismatches.push([seed, result]);
  seed++;
}
console.log([...counts].map(([outcome, count]) => `${count} ${outcome}`).join(', '));
process.exitCode = counts.has('failed') || counts.has('error') ? 1 : 0;
for (const [failedSeed, result] of values['no-shrink'] ? [] : mismatches) {
  console.log(`\n// seed ${failedSeed}, shrunk\n${await shrunk(programs[failedSeed - first], result)}`);
}
