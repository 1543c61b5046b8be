// Times loopsim beside its peers, as whole processes, and prints a Markdown table:
// run.mjs [--node BINARY] [--chromium BINARY] [--runs N] [PATTERN]
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import {
  describeMachine,
  loopsim,
  machineNode,
  median,
  onPath,
  peakMegabytes,
  scratchFolder,
  time,
  workload,
} from './support.mjs';

const { values: options, positionals } = parseArgs({
  options: {
    node: { type: 'string', default: machineNode },
    chromium: { type: 'string', default: onPath('chromium') ?? onPath('google-chrome') ?? '' },
    runs: { type: 'string', default: '7' },
  },
  allowPositionals: true,
});

/** @typedef {import('./support.mjs').Command} Command */
/** @typedef {{ ms: number, mb: number }} Side */

/** @param {string} name @returns {Command} */
const simulated = (name) => [loopsim, 'run', workload(name)];
/** @param {string} peer @param {string} name @returns {Command} */
const faked = (peer, name) => [options.node, workload('peer.js'), peer, workload(name)];

/**
 * Medians for two commands that must print the same. They take turns, so that a busy spell slows both.
 * @param {Command} ours @param {Command} theirs
 * @param {(run: ReturnType<typeof time>) => string} printedBy
 * @returns {Side[]}
 */
function race(ours, theirs, runs = Number(options.runs), printedBy = ({ stdout }) => stdout) {
  const rounds = Array.from({ length: runs }, () => [time(ours), time(theirs)]);
  for (const [own, peer] of rounds) {
    if (own.stdout !== printedBy(peer)) {
      throw new Error(`${ours.join(' ')} printed ${own.stdout}, but its peer ${printedBy(peer)}`);
    }
  }
  return [ours, theirs].map((command, side) => ({
    ms: median(rounds.map((round) => round[side].ms)),
    mb: peakMegabytes(command),
  }));
}

/** @param {string} name */
const raceNode = (name) => race(simulated(name), [options.node, workload(name)], 101);
/** @param {string} peer @param {string} name */
const raceFake = (peer, name) => race(simulated(name), faked(peer, name));

function raceWithoutStartUp() {
  const [whole, empty] = ['awaits.js', 'empty.js'].map((name) =>
    race(simulated(name), [process.execPath, workload(name)]),
  );
  return whole.map(({ ms, mb }, side) => ({ ms: ms - empty[side].ms, mb }));
}

function raceBatch(count = 1000) {
  using folder = scratchFolder();
  const source = fs.readFileSync(workload('small.js'), 'utf8');
  const files = Array.from({ length: count }, (_, index) => path.join(folder.path, `${index}.js`));
  files.forEach((file, index) => fs.writeFileSync(file, source.replace("'start'", `'start ${index}'`)));
  time([loopsim, 'check', '.', '--update'], folder.path);
  /** @type {Command} */
  const check = [loopsim, 'check', '.', '--jobs', '1'];
  // The peer's one pass is spread between loopsim's runs, so that a busy spell slows both.
  const turns = 5;
  const rounds = Array.from({ length: turns }, (_, turn) => ({
    ours: time(check, folder.path).ms,
    theirs: files.filter((_, index) => index % turns === turn).map((file) => time([options.node, file]).ms),
  }));
  return [
    { ms: median(rounds.map(({ ours }) => ours)), mb: peakMegabytes(check, folder.path) },
    {
      ms: rounds.flatMap(({ theirs }) => theirs).reduce((total, ms) => total + ms),
      mb: peakMegabytes([options.node, files[0]]),
    },
  ];
}

function racePage() {
  using profile = scratchFolder();
  const flags = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync
    --disable-component-update --enable-logging=stderr --virtual-time-budget=10000 --dump-dom`.split(/\s+/);
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const page = pathToFileURL(workload('page.html')).href;
  /** @type {Command} */
  const chromium = [options.chromium, ...flags, `--user-data-dir=${profile.path}`, page];
  time(chromium); // It makes its profile.
  return race(simulated('page.html'), chromium, 15, ({ stderr }) =>
    Array.from(stderr.matchAll(/:CONSOLE\W\d+\W?\] "(.*)", source: file:/g), ([, line]) => `${line}\n`).join(''),
  );
}

/** @type {[work: string, peer: string, measure: () => Side[]][]} */
const rows = [
  ['small.js', '`node FILE`', () => raceNode('small.js')],
  ['puzzle.js, with timers', '`node FILE`', () => raceNode('puzzle.js')],
  ['timers.js', 'node:test mock timers', () => raceFake('mock-timers', 'timers.js')],
  ['sleepers.js', 'fake-timers `runAllAsync`', () => raceFake('fake-timers-async', 'sleepers.js')],
  ['debounce.js', 'fake-timers `runAllAsync`', () => raceFake('fake-timers-async', 'debounce.js')],
  ['awaits.js, less start-up', `Node ${process.versions.node}`, raceWithoutStartUp],
  ['`check` of 1,000 small programs', 'one `node` each', raceBatch],
];
if (options.chromium) rows.push(['page.html', 'headless Chromium, virtual time', racePage]);
else console.error('There is no chromium on PATH, so the page is left out; see --chromium.');

const peerVersion = time([options.node, '--version']).stdout.trim();
console.log(`Peers on Node ${peerVersion}; ${describeMachine()}.\n`);
console.log('| work | peer | loopsim, ms | peer, ms | ratio | loopsim, MB | peer, MB |\n|---|---|--:|--:|--:|--:|--:|');
for (const [work, peer, measure] of rows) {
  if (!new RegExp(positionals[0] ?? '').test(work)) continue;
  const [ours, theirs] = measure();
  const times = `${ours.ms.toFixed(1)} | ${theirs.ms.toFixed(1)} | ${(theirs.ms / ours.ms).toFixed(1)}x`;
  console.log(`| ${work} | ${peer} | ${times} | ${ours.mb.toFixed(0)} | ${theirs.mb.toFixed(0)} |`);
}
