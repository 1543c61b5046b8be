// Each program under programs/ must print, and exit, in loopsim as it does in the real Node 24.
// Names that start with `_`, and node_modules, are only there to be loaded by the others.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertIsDefault, loopsim, node, order } from './support.mjs';

const folder = path.join(import.meta.dirname, 'programs');
const isProgram = (file) => /\.[cm]?js$/.test(file) && !/(^|\/)(_|node_modules\/)/.test(file);

for (const file of fs.readdirSync(folder, { recursive: true }).filter(isProgram).sort()) {
  test(file, async () => {
    const [predicted, real] = await Promise.all([
      loopsim(['run', file], { cwd: folder }),
      node([file], { cwd: folder }),
    ]);
    assert.notEqual(real.stdout, '', real.stderr);
    assert.deepEqual(order(predicted), order(real), predicted.status === real.status ? undefined : predicted.stderr);
    // With threads, a search takes its default from a plain run.
    if (!file.startsWith('workers')) await assertIsDefault(predicted, [file], folder);
  });
}
