// What the two suites of `report` share.
import assert from 'node:assert/strict';
import path from 'node:path';
import { loopsim, scratch } from './support.mjs';

export const puzzle = `async function fetchUser() {
  console.log('async start');
  await null;
  console.log('after await');
}
setTimeout(() => console.log('timeout'), 100);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('then'));
process.nextTick(() => console.log('tick'));
fetchUser();
`;

export const race = `setTimeout(() => console.log('timeout'));
setImmediate(() => console.log('immediate'));
`;

/** Writes the page of the first of the files, and gives its path. */
export async function writeReport(t, files, flags = []) {
  const cwd = scratch(t, files);
  const result = await loopsim(['report', Object.keys(files)[0], '-o', 'out.html', ...flags], { cwd });
  assert.equal(result.status, 0, result.stderr);
  return path.join(cwd, 'out.html');
}
