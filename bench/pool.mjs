// Holds the simulated pool's speed and memory against that of timers, and prints a Markdown table: pool.mjs [--runs N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine, loopsim, median, peakMegabytes, scratchFolder, time } from './support.mjs';

const { values: options } = parseArgs({
  options: { runs: { type: 'string', default: '5' }, most: { type: 'string', default: '1000000' } },
});

using folder = scratchFolder();

/** All are started at once, and each has a callback. @param {'pool' | 'setTimeout'} op @param {number} times */
function measure(op, times) {
  const file = path.join(folder.path, 'scenario.json');
  fs.writeFileSync(file, JSON.stringify({ steps: [{ op: 'repeat', times, do: [{ op, ms: 1, do: [] }] }] }));
  const runs = Array.from({ length: Number(options.runs) }, () => time([loopsim, 'run', file]).ms);
  return { ms: median(runs), mb: peakMegabytes([loopsim, 'run', file]) };
}

const idle = measure('pool', 1);
console.log(
  `${describeMachine()}. Each figure is less that of one job: ${idle.ms.toFixed(0)} ms, ${idle.mb.toFixed(0)} MB.\n`,
);
console.log('| count | pool jobs, ms | timers, ms | ratio | pool jobs, MB | timers, MB |\n|--:|--:|--:|--:|--:|--:|');
for (const count of [Number(options.most) / 4, Number(options.most)]) {
  const both = [measure('pool', count), measure('setTimeout', count)];
  const [jobsMs, timersMs] = both.map(({ ms }) => ms - idle.ms);
  const memory = both.map(({ mb }) => (mb - idle.mb).toFixed(0));
  const cells = [
    count.toLocaleString('en'),
    jobsMs.toFixed(0),
    timersMs.toFixed(0),
    (jobsMs / timersMs).toFixed(2),
    ...memory,
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
