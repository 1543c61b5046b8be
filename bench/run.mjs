// Times loopsim beside its peers, as whole processes, and prints a Markdown table: run.mjs [--node BINARY] [--runs N]
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { describeMachine, loopsim, machineNode, median, scratchFolder, time, workload } from './support.mjs';

const { values: options } = parseArgs({
  options: {
    node: { type: 'string', default: machineNode },
    runs: { type: 'string', default: '7' },
  },
});

/** @typedef {import('./support.mjs').Command} Command */

/** @param {string} name @returns {Command} */
const simulated = (name) => [loopsim, 'run', workload(name)];
/** @param {string} peer @param {string} name @returns {Command} */
const faked = (peer, name) => [options.node, workload('peer.js'), peer, workload(name)];

/**
 * Median times of two commands that must print the same. They take turns, so that a busy spell slows both.
 * @param {Command} ours @param {Command} theirs
 */
function race(ours, theirs, runs = Number(options.runs)) {
  const rounds = Array.from({ length: runs }, () => [time(ours), time(theirs)]);
  for (const [a, b] of rounds) {
    if (a.stdout !== b.stdout) throw new Error(`${ours.join(' ')} printed ${a.stdout}, but its peer ${b.stdout}`);
  }
  return [0, 1].map((side) => median(rounds.map((round) => round[side].ms)));
}

function raceWithoutStartUp() {
  const [whole, empty] = ['awaits.js', 'empty.js'].map((name) =>
    race(simulated(name), [process.execPath, workload(name)]),
  );
  return whole.map((ms, side) => ms - empty[side]);
}

function raceBatch(count = 1000) {
  using folder = scratchFolder();
  const source = fs.readFileSync(workload('small.js'), 'utf8');
  const files = Array.from({ length: count }, (_, index) => path.join(folder.path, `${index}.js`));
  files.forEach((file, index) => fs.writeFileSync(file, source.replace("'start'", `'start ${index}'`)));
  time([loopsim, 'check', '.', '--update'], folder.path);
  const checks = Array.from({ length: 3 }, () => time([loopsim, 'check', '.', '--jobs', '1'], folder.path).ms);
  return [median(checks), files.reduce((total, file) => total + time([options.node, file]).ms, 0)];
}

/** @type {[work: string, peer: string, measure: () => number[]][]} */
const rows = [
  ['small.js', '`node FILE`', () => race(simulated('small.js'), [options.node, workload('small.js')], 101)],
  ['timers.js', 'node:test mock timers', () => race(simulated('timers.js'), faked('mock-timers', 'timers.js'))],
  [
    'sleepers.js',
    'fake-timers `runAllAsync`',
    () => race(simulated('sleepers.js'), faked('fake-timers-async', 'sleepers.js')),
  ],
  [
    'debounce.js',
    'fake-timers `runAllAsync`',
    () => race(simulated('debounce.js'), faked('fake-timers-async', 'debounce.js')),
  ],
  ['awaits.js, less start-up', `Node ${process.versions.node}`, raceWithoutStartUp],
  ['`check` of 1,000 small programs', 'one `node` each', raceBatch],
];

const peerVersion = time([options.node, '--version']).stdout.trim();
console.log(`Peers on Node ${peerVersion}; ${describeMachine()}.\n`);
console.log('| work | peer | loopsim, ms | peer, ms | ratio |\n|---|---|--:|--:|--:|');
for (const [work, peer, measure] of rows) {
  const [ours, theirs] = measure();
  console.log(`| ${work} | ${peer} | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${(theirs / ours).toFixed(1)}x |`);
}
