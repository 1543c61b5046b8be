// What the suites share: running the binary and the real Node, and scratch folders.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';

export { seededRandom } from '../tools/fuzz/random.mjs';

export const root = path.dirname(import.meta.dirname);
export const binary = process.env.LOOPSIM ?? path.join(root, 'build/loopsim');

/** Whether the binary was built with a sanitizer. */
export const isSanitized = 'LOOPSIM_SANITIZER' in process.env;

/** Resolves with `{ stdout, stderr, status }`, whatever the status. The environment is empty unless given. */
export function execute(file, args, { input, ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { env: {}, timeout: isSanitized ? 600_000 : 60_000, maxBuffer: 1 << 28, ...options };
    const child = execFile(file, args, settings, (error, stdout, stderr) => {
      resolve({ stdout, stderr, status: error ? (error.code ?? error.signal) : 0 });
    });
    if (input !== undefined) child.stdin.on('error', () => {}).end(input); // It need not read it all.
  });
}

export const loopsim = (args, options) => execute(binary, args, options);
export const node = (args, options) => execute(process.execPath, args, options);

export const lines = (text) => text.split('\n').slice(0, -1);

/** What a prediction must get right. */
export const order = ({ stdout, status }) => ({ stdout: lines(stdout), exit: status });

/** The result must be one of the orders that the real runtime printed. */
export function assertRecorded(result, orders, runtime) {
  const seen = orders.map(({ stdout, exit }) => ({ stdout, exit }));
  const match = seen.find((candidate) => isDeepStrictEqual(candidate, order(result))) ?? seen[0];
  assert.deepEqual({ runtime, ...order(result) }, { runtime, ...match });
}

/** A folder with these files in it, removed when the test `t` ends. */
export function scratch(t, files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-test-')));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Runs source text as `main.js`, or under the given name. */
export function runSource(t, source, flags = [], name = 'main.js') {
  return loopsim(['run', name, ...flags], { cwd: scratch(t, { [name]: source }) });
}

/** What `explore --json` finds. */
export async function explore(args, cwd) {
  const { stdout, stderr, status } = await loopsim(['explore', '--json', ...args], { cwd });
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** The first run of a search must print what a plain run has printed. */
export async function assertIsDefault(result, args, cwd) {
  const [{ stdout, exit }] = (await explore([...args, '--jobs', '1', '--max-schedules', '1'], cwd)).orders;
  assert.deepEqual({ stdout, exit }, order(result));
}

/** A search must list every recorded order and, unless the case's name says `race`, no other. A scenario may opt out. */
export async function assertExplored(input, orders, runtime, cwd) {
  if (input.endsWith('.json') && JSON.parse(fs.readFileSync(path.resolve(cwd ?? '', input))).search) return;
  const races = /\brace\b/.test(path.basename(input));
  // Races were recorded on a busy machine, where stalls exceed the default jitter.
  const found = await explore([input, '--runtime', runtime, '--jobs', '1', '--jitter', races ? '25' : '5'], cwd);
  const outcomes = (all) => all.map(({ stdout, exit }) => JSON.stringify([stdout, exit])).sort();
  const listed = outcomes(found.orders);
  assert.deepEqual(races ? listed.filter((one) => outcomes(orders).includes(one)) : listed, outcomes(orders));
  assert.ok(found.complete, found.shortfall);
}

const hasChromium = (process.env.PATH ?? '').split(':').some((folder) => fs.existsSync(path.join(folder, 'chromium')));

/** The options of a test that needs the browser. */
export const withChromium = { skip: !hasChromium && 'no chromium on PATH' };
