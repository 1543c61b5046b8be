// Holds every profile against what real releases printed. NAME.recorded lists the orders seen for NAME.js.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertExplored, assertIsDefault, assertRecorded, loopsim } from './support.mjs';

const folder = path.join(import.meta.dirname, 'corpus');

// Older engines spent more turns on these than the embedded V8 does.
const refusedSyntax = { node10: /\bawait\b|async function\*/, node18: /yield\*/ };

for (const file of fs.readdirSync(folder).filter((name) => /^[^_].*\.m?js$/.test(name))) {
  const source = fs.readFileSync(path.join(folder, file), 'utf8');
  const recordings = JSON.parse(fs.readFileSync(path.join(folder, file.replace(/\.\w+$/, '.recorded'))));
  const scenario = file.replace(/\.\w+$/, '.json');
  const input = fs.existsSync(path.join(folder, scenario)) ? scenario : file;
  test(file, async () => {
    for (const [runtime, { orders }] of Object.entries(recordings)) {
      const result = await loopsim(['run', input, '--runtime', runtime], { cwd: folder });
      if (result.status === 125 && refusedSyntax[runtime]?.test(source)) {
        assert.match(result.stderr, /more microtask turns/);
        continue;
      }
      assertRecorded(result, orders, runtime);
      if (['node10', 'node24'].includes(runtime)) await assertIsDefault(result, [input, '--runtime', runtime], folder);
    }
    if (recordings.node24) await assertExplored(input, recordings.node24.orders, 'node24', folder);
  });
}
