import assert, { strictEqual } from 'node:assert/strict';

try {
  assert.ok(import.meta.url.endsWith('.cjs'));
} catch (error) {
  console.log(error.message);
}
process.on('exit', (code) => console.log('exit', code));
setImmediate(() => strictEqual(1, 2));
