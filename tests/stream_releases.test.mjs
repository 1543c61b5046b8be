// Streams differ between releases by ticks and microtask turns. programs.test.mjs holds them against the real Node 24;
// for the other releases, whose output is too long to keep, this has the first digits of what
// `NODE tests/programs/PROGRAM | sha256sum` printed.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import path from 'node:path';
import { test } from 'node:test';
import { loopsim } from './support.mjs';

const recorded = {
  'stream/random.js': {
    node10: 'b3ea93391881',
    node18: '859a372106b6',
    node20: 'b097ff70d146',
    node22: 'a3babe4ceb7f',
    node26: 'c3740d15126b',
  },
  'fetch/web-stream-turns.js': { node20: 'f6486d269d9f', node22: 'f6486d269d9f' },
  'fetch/web-stream-iteration.js': {
    node18: '6abc29def50b',
    node20: 'd7d4b4e6ce11',
    node22: 'd7d4b4e6ce11',
    node26: 'fbf40d726dd1',
  },
  'zlib/trips.js': {
    node10: '4765455f2b41',
    node18: '931366b9cf05',
    node20: '2b11fa5380dc',
    node22: 'f2e13241f124',
    node26: 'f2e13241f124',
  },
};

for (const [program, digests] of Object.entries(recorded)) {
  for (const [runtime, digest] of Object.entries(digests)) {
    test(`${program} on ${runtime}`, async () => {
      const file = path.join(import.meta.dirname, 'programs', program);
      const { stdout, stderr } = await loopsim(['run', file, '--runtime', runtime]);
      assert.equal(createHash('sha256').update(stdout).digest('hex').slice(0, digest.length), digest, stderr);
    });
  }
}
