// Times `explore` on one core beside re-running the real Node, and prints Markdown: explore.mjs [--node BINARY] [--runs N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine, loopsim, machineNode, median, time, workload } from './support.mjs';

const { values: options } = parseArgs({
  options: { node: { type: 'string', default: machineNode }, runs: { type: 'string', default: '300' } },
});

/** @param {string} file @param {string[]} flags */
function search(file, ...flags) {
  const rounds = [1, 2, 3].map(() => time([loopsim, 'explore', file, '--json', '--jobs', '1', ...flags]));
  /** @type {{ complete: boolean, schedules: number, orders: { stdout: string[] }[] }} */
  const found = JSON.parse(rounds[0].stdout);
  if (!found.complete) throw new Error(`the search of ${file} is incomplete`);
  return { ...found, ms: median(rounds.map(({ ms }) => ms)) };
}

/** @param {string} file @param {number} count */
const realRuns = (file, count) => Array.from({ length: count }, () => time([options.node, file]));

console.log(`Peer: Node ${time([options.node, '--version']).stdout.trim()}; ${describeMachine()}.\n`);
console.log(
  '| program | orders | schedules | search, ms | one `node` run, ms | schedules in that time | search, in runs |',
);
console.log('|---|--:|--:|--:|--:|--:|--:|');
for (const name of ['seven-timers.js', 'six-stats.js']) {
  const { orders, schedules, ms } = search(workload(name), '--pool-size', '6');
  const real = median(realRuns(workload(name), 31).map((run) => run.ms));
  const figures = [ms, real, (real * schedules) / ms, ms / real].map((figure) => figure.toFixed(1));
  console.log(`| ${name} | ${orders.length} | ${schedules} | ${figures.join(' | ')} |`);
}

console.log('\n| race | bad order found | schedules | search, ms | real runs that printed it | the first, after ms |');
console.log('|---|---|--:|--:|--:|--:|');
const races = path.join(import.meta.dirname, 'races');
for (const name of fs.readdirSync(races)) {
  const { orders, schedules, ms } = search(path.join(races, name));
  const runs = realRuns(path.join(races, name), Number(options.runs));
  const bad = runs.filter(({ stdout }) => stdout.includes('BAD'));
  const untilFirst = runs.slice(0, runs.indexOf(bad[0]) + 1).reduce((total, run) => total + run.ms, 0);
  const found = orders.some(({ stdout }) => stdout.includes('BAD')) ? 'yes' : 'no';
  const first = bad.length > 0 ? untilFirst.toFixed(0) : 'never';
  console.log(`| ${name} | ${found} | ${schedules} | ${ms.toFixed(1)} | ${bad.length} of ${runs.length} | ${first} |`);
}
