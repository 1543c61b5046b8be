import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { loopsim, runSource, scratch, seededRandom } from './support.mjs';

const log = (text) => ({ op: 'log', text });
const run = (t, scenario, ...flags) => runSource(t, JSON.stringify(scenario, null, 1), flags, 's.json');
const doc = (name) => fs.readFileSync(new URL(`../docs/${name}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');

async function assertPrints(t, scenario, lines) {
  const { stdout, stderr, status } = await run(t, scenario);
  assert.deepEqual({ stdout, stderr, status }, { stdout: lines.join('\n') + '\n', stderr: '', status: 0 });
}

test('the published schema is the one that the parser follows', async () => {
  assert.equal(doc('scenario.schema.json'), (await loopsim(['schema'])).stdout);
});

test('the manual has a row for each step and each key, and no others', () => {
  const schema = JSON.parse(doc('scenario.schema.json'));
  const rowsUnder = (heading) =>
    doc('scenarios.md')
      .split(`\n## ${heading}\n`)[1]
      .split('\n#')[0]
      .split('\n')
      .filter((line) => line.startsWith('| `'));
  const stepRows = schema.definitions.step.allOf.map(({ if: condition, then: { properties, required = [] } }) => {
    const { op, ...keys } = properties;
    const names = Object.keys(keys).map((key) => (required.includes(key) ? `**${key}**` : key));
    return `| \`${condition.properties.op.const}\` | ${names.join(', ')} | ${op.description} |`;
  });
  assert.deepEqual(rowsUnder('Steps'), stepRows);
  const { world, expect } = schema.properties;
  for (const [heading, { properties }] of Object.entries({ 'The file': schema, World: world, Expect: expect })) {
    const rows = Object.entries(properties).map(([key, { description }]) => `| \`${key}\` | ${description} |`);
    assert.deepEqual(rowsUnder(heading), rows);
  }
});

test('any text survives as text, and as an id', async (t) => {
  const pieces = [...'\'"`\\$%{}\n\r\0\x1b\u2028\u2029\ufeff😀字 0', '${x}', '%s', '%%', '</script>', '{i}', '\\u{'];
  const random = seededRandom(1);
  const below = (bound) => Math.floor(random() * bound);
  const texts = Array.from({ length: 400 }, () =>
    Array.from({ length: below(7) }, () => pieces[below(pieces.length)]).join(''),
  );
  const ids = [...new Set([...texts.filter(Boolean), '__proto__', 'class', 'await', 'console', 'a-b', 'a$2Db'])];
  const steps = [
    ...texts.map(log),
    { op: 'repeat', times: 1, do: texts.map(log) },
    ...ids.map((id) => ({ op: 'resolve', id, value: id })),
    ...ids.map((from) => ({ op: 'chain', from, as: 'class', then: [[log('{class}')]] })),
  ];
  for (const module of [false, true]) {
    await assertPrints(t, { module, steps }, [...texts, ...texts.map((text) => text.replaceAll('{i}', '0')), ...ids]);
  }
});

test('{i} is the innermost round, and `as` gives it another name', async (t) => {
  const repeat = (times, as, ...steps) => ({ op: 'repeat', times, as, do: steps });
  const steps = [
    repeat(1, undefined, repeat(2, undefined, { op: 'nextTick', do: [log('inner {i}')] })),
    repeat(2, 'row', log('{row} {i}'), repeat(1, undefined, log('{row},{i}'))),
  ];
  await assertPrints(t, { steps }, ['0 {i}', '0,0', '1 {i}', '1,0', 'inner 0', 'inner 1']);
});

test('an interval with `times` stops even if its steps throw', async (t) => {
  const steps = [
    { op: 'on', event: 'uncaughtException', as: 'e', do: [log('{e}')] },
    { op: 'setInterval', ms: 5, times: 2, as: 'n', do: [{ op: 'throw', message: 'round {n}' }] },
  ];
  await assertPrints(t, { steps }, ['round 0', 'round 1']);
});

test('steps nested, and chained, as far as the limits allow do run', async (t) => {
  let steps = [{ op: 'promise', then: Array(1000).fill([]), finally: [log('done')] }];
  for (let depth = 0; depth < 290; depth++) steps = [{ op: depth % 2 ? 'async' : 'setImmediate', do: steps }];
  await assertPrints(t, { steps }, ['done']);
});

test('an uncaught error names its step', async (t) => {
  const notYet = [
    { op: 'all', of: ['p'] },
    { op: 'promise', id: 'p' },
  ];
  const cases = [
    [[log('a'), { op: 'setTimeout', do: [{ op: 'throw', message: 'boom' }] }], 'steps[1].do[0] (throw)', 'boom'],
    [[{ op: 'reject', message: 'boom' }], 'steps[0] (reject)', 'boom'],
    [[{ op: 'readFile', path: 'absent.txt' }], 'steps[0] (readFile)', 'ENOENT'],
    [[{ op: 'requestAnimationFrame' }], 'steps[0] (requestAnimationFrame)', 'ReferenceError'],
    [notYet, 'steps[0] (all)', 'has not run yet'],
  ];
  for (const [steps, ...words] of cases) {
    const { status, stderr } = await run(t, { steps });
    assert.equal(status, 1);
    for (const word of words) assert.ok(stderr.includes(word), `${word} is not in ${stderr}`);
  }
});

test('a function that queues itself for ever stops at a limit', async (t) => {
  const call = { op: 'call', id: 'spin' };
  const steps = [
    { op: 'setImmediate', do: [log('starved')] },
    { op: 'function', id: 'spin', do: [{ op: 'nextTick', do: [call] }] },
    call,
  ];
  const { status, stdout } = await run(t, { steps });
  assert.deepEqual({ status, stdout }, { status: 124, stdout: '' });
});

test('readFile reads beside the scenario', async (t) => {
  const steps = [{ op: 'readFile', path: 'note.txt', as: 'text', do: [log('{text}')] }];
  const cwd = scratch(t, { 'sub/s.json': JSON.stringify({ steps }), 'sub/note.txt': 'near', 'note.txt': 'far' });
  assert.equal((await loopsim(['run', 'sub/s.json'], { cwd })).stdout, 'near\n');
});

test('a mistake exits with 125 before any step runs', async (t) => {
  const { status, stdout, stderr } = await run(t, { steps: [log('a'), { op: 'setTimout' }] });
  assert.deepEqual({ status, stdout }, { status: 125, stdout: '' });
  assert.match(stderr, /s\.json:8:10: steps\[1\]: .*"setTimeout"/);
});
