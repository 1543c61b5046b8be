// Holds the virtual time of each snippet in work/*.txt against its real time, in this Node or, for a page, in Chromium.
// No rate was tuned to the files named unseen.
// work.mjs [FILE_PATTERN] [SNIPPET_PATTERN]
import fs from 'node:fs';
import path from 'node:path';
import { describeMachine, loopsim, median, onPath, scratchFolder, time } from './support.mjs';

const folder = path.join(import.meta.dirname, 'work');
const [filePattern, snippetPattern] = [2, 3].map((index) => new RegExp(process.argv[index] ?? ''));

/** @param {string} name */
const read = (name) => fs.readFileSync(path.join(folder, name), 'utf8');

// These two run in the program, and give the nanoseconds of one round.

/** @param {(rounds: number) => void} batch @param {number} rounds */
function timed(batch, rounds) {
  const start = performance.now();
  batch(rounds);
  return ((performance.now() - start) * 1e6) / rounds;
}

/** Of four batches that each take 8 ms or more. @param {(rounds: number) => void} batch */
function fastest(batch) {
  let rounds = 1;
  timed(batch, rounds); // Whatever it loads.
  while (Math.min(timed(batch, rounds), timed(batch, rounds)) * rounds < 8e6) rounds *= 2;
  return Math.min(...[1, 2, 3, 4].map(() => timed(batch, rounds)));
}

/** A snippet is an expression, or statements if it has a semicolon. `i` is the round. @param {string} snippet */
const batchOf = (snippet) => `(rounds) => {
  const round = (i) => ${snippet.includes(';') ? `{ ${snippet} }` : `(${snippet})`};
  for (let i = 0; i < rounds; i++) globalThis.kept = round(i);
}`;

/** @param {string[]} calls @param {boolean} isPage @param {boolean} isReal */
function evaluate(calls, isPage, isReal) {
  using scratch = scratchFolder();
  const script = `${read('values.js')}\n${timed}\n${fastest}\nconsole.log('<' + [${calls.join(',\n')}] + '>');`;
  const file = path.join(scratch.path, isPage ? 'work.html' : 'work.js');
  fs.writeFileSync(file, isPage ? `<!doctype html><meta charset="utf-8"><body><script>${script}</script>` : script);
  const flags = ['--headless', '--disable-gpu', '--disable-background-networking', '--enable-logging=stderr'];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const { stdout, stderr } = !isReal
    ? time([loopsim, 'run', '--max-cpu', '60', file])
    : isPage
      ? time([onPath('chromium') ?? 'chromium', ...flags, `--user-data-dir=${scratch.path}`, '--dump-dom', file])
      : time([process.execPath, file]);
  return ((stderr + stdout).match(/(?<=<)[\d.,e+-]+(?=>)/)?.[0] ?? '').split(',').map(Number);
}

console.log(`Node ${process.version}; ${describeMachine()}.`);
for (const name of fs.readdirSync(folder).filter((name) => name.endsWith('.txt') && filePattern.test(name))) {
  const snippets = read(name)
    .split('\n')
    .filter((line) => line && snippetPattern.test(line));
  if (snippets.length === 0) continue;
  const isPage = name.includes('page');
  const batches = snippets.map(batchOf);
  const real = evaluate(
    batches.map((batch) => `fastest(${batch})`),
    isPage,
    true,
  );
  const rounds = real.map((ns) => Math.ceil(Math.min(2e6 / ns, isPage ? 20_000 : 1000)));
  const again = batches.map((batch, index) => `[1, ${rounds[index]}].map((rounds) => timed(${batch}, rounds))[1]`);
  const virtual = evaluate(again, isPage, false);
  const ratios = real.map((ns, index) => virtual[index] / ns);
  console.log(`\n${name}\n   real, ns   virtual  ratio`);
  snippets.forEach((snippet, index) => {
    const figures = [real[index].toFixed(0).padStart(11), virtual[index].toFixed(0).padStart(9)];
    console.log(...figures, ratios[index].toFixed(2).padStart(6), snippet);
  });
  const errors = ratios.map((ratio) => Math.max(ratio, 1 / ratio));
  const [near, far] = [3, 10].map((factor) => errors.filter((error) => error <= factor).length);
  console.log(`${errors.length} snippets: ${near} within 3x, ${far} within 10x, median ${median(errors).toFixed(1)}x`);
}
