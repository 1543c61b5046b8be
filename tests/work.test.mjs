// Work inside built-ins and the library takes virtual time. bench/work.mjs measures how much it should take.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import { lines, runSource } from './support.mjs';

const source = (file) => path.join(import.meta.dirname, '..', file);
const values = fs.readFileSync(source('bench/work/values.js'), 'utf8');

// So many rounds take 100 ms or more in the real runtime, and a hundredth of them under 10 ms.
const works = {
  node: [
    [8000, 'Object.keys(table)'],
    [3000, 'for (const key in table);'],
    [2000, 'Object.assign({}, table)'],
    [3000, 'Object.fromEntries(pairs)'],
    [1e5, 'numbers10k.slice()'],
    [2e4, 'numbers100k.push(numbers100k.shift())'],
    [1e4, 'Math.max(...numbers10k)'],
    [6000, 'new Set(names)'],
    [1e4, 'floats100k.fill(i)'],
    [1e4, 'text70k.includes("the lazy cat")'],
    [1e4, '/zebra/i.test(text70k)'],
    [1e4, '/zebra/i.exec(text70k)'],
    [1e4, '{ const [found] = new RegExp("zebra", "i").exec(text70k) ?? []; }'],
    [1e4, 'finder.byPrivate(text70k)'],
    [1e4, 'finder.byGetter.exec(text70k)'],
    [1e4, 'finder.inherited.exec(text70k)'],
    [1e4, '/off$(?!\\n)/im.test(text70k)'],
    [3e5, 'date.toISOString()'],
    [3e5, 'money.format(i)'],
    [6000, 'date.toLocaleTimeString("en", { hour: "2-digit" })'],
    [6e4, 'new Error("failed")'],
    [3e6, 'globalThis.sum = Math.sin(i) + Math.cos(i)'],
    [3000, 'buffer70k.toString("hex")'],
    [6e5, 'path.join("/srv", "..", "index.html")'],
    [2e4, 'numbers.map(String)'],
    [4000, '{ const [first] = text70k.split(" ").filter(Boolean); }'],
    [1e4, 'Math.max(...store.numbers10k)'],
    [6000, '[...map].pop()'],
    [6000, '{ const [key] = [...map][0]; }'],
    [6000, 'for (const entry of store.none ?? [...map]) break;'],
    [1e4, '(Math.max(...numbers10k) / 2).toFixed(1)'],
    [3e4, 'Object.entries(table60)'],
    [100, '{ const made = {}; for (let n = 0; n < 2e4; n++) made["key" + n] = n; }'],
    [1e6, 'emitter.once("more", range).emit("more")'],
    [6e4, 'Math.abs(new Error("failed").message.length)'],
    [1000, '{ store.words.lastIndex = 0; while (store.words.exec(text70k)); }'],
    [1000, 'assert.deepStrictEqual(users, twins)'],
  ],
  chrome: [
    [2e5, 'box.appendChild(document.createElement("p")).remove()'],
    [100, 'box.innerHTML = markup'],
    [5e4, 'button.click()'],
  ],
};

async function firstTimers(t, runtime, bodies, prelude = values) {
  const race = (body) => `await new Promise((done) => {
    const order = [];
    const note = (name) => order.push(name) === 2 && done(console.log(order[0]));
    setTimeout(note, 30, '30 ms');
    ${body};
    setTimeout(note, 1, '1 ms');
  });`;
  const program = `${prelude}; (async () => { ${bodies.map(race).join('\n')} })();`;
  const { stdout, stderr } = await runSource(t, program, [
    '--runtime',
    runtime,
    '--max-cpu',
    '0',
    '--max-steps',
    '10000000000',
  ]);
  assert.equal(stderr, '');
  return lines(stdout);
}

for (const [runtime, rows] of Object.entries(works)) {
  for (const [share, first] of [
    [1, '30 ms'],
    [0.01, '1 ms'],
  ]) {
    test(`in ${runtime}, ${share === 1 ? 'much' : 'a little'} work lets the ${first} timer go first`, async (t) => {
      const loops = rows.map(([rounds, work]) => `for (let i = 0; i < ${rounds * share}; i++) ${work}`);
      const firsts = await firstTimers(t, runtime, loops);
      assert.deepEqual(
        loops.filter((_, index) => firsts[index] !== first),
        [],
      );
    });
  }
}

test('work that is skipped, or that V8 does at once, is not charged', async (t) => {
  const loops = [
    'for (let i = 0; i < 1e6; i++) { if (i > 0) continue; new Error(); }',
    ...['for (const x of [1]) return x;', 'try { if (i) return 1; } catch {}', 'switch (1) { case 1: return 1; }'].map(
      (exit) => `for (let i = 0; i < 1e5; i++) (() => { ${exit} return new Error(); })()`,
    ),
    'for (let i = 0; i < 1e4; i++) numbers100k.splice(5, 1, i)',
    'for (let i = 0; i < 1e4; i++) text70k.split(/ /, 1)',
    'for (let i = 0; i < 8000; i++) Object.keys(fromPairs)',
    'for (let i = 0; i < 1e4; i++) text70k.replace("fox", "cat")',
    'for (let i = 0; i < 1e4; i++) /fox/.test(text70k)',
    'for (let i = 0; i < 1e4; i++) /^zebra/.test(text70k)',
    'for (let i = 0; i < 1e4; i++) text70k.indexOf("fox", i)',
    'for (let i = 0; i < 1e4; i++) numbers10k.push(numbers10k.shift())',
    'for (let i = 0; i < 1e4; i++) text70k.includes("fox")',
    'const sparse = []; sparse[4e9] = 1; for (const key in Object.freeze(sparse));',
    'for (let i = 0; i < 3e6; i++) Math.sin(i)',
    'for (let i = 0; i < 3e6; i++) Math.sin(Math.cos(i)) * Math.tan(i)',
    'for (let i = 0; i < 1e5; i++) numbers100k.includes(i & 3)',
    'for (let i = 0; i < 1e4; i++) /fox/g.exec(text70k)',
    'for (let i = 0; i < 1e4; i++) text70k.matchAll(/fox/g).next()',
    'for (let i = 0; i < 300; i++) text70k.replace(/42/g, "N")',
    'for (let i = 0; i < 5000; i++) Object.values(byId), Object.keys(spread)',
    'for (let i = 0; i < 1000; i++) atob(base64)',
    'new Uint8Array(4e8)',
  ];
  assert.deepEqual(await firstTimers(t, 'node', loops), Array(loops.length).fill('1 ms'));
});

test("a page's handlers, and a new frame's meter, are not led astray", async (t) => {
  const program = `
    const { get, set } = Object.getOwnPropertyDescriptor(window, 'onload');
    console.log(get.call(window, () => {}), onload);
    onload = () => {};
    console.log(set.call(window, undefined), onload);
    Object.defineProperty(Object.prototype, 'inherited', { get: () => console.log('read'), enumerable: true });
    console.log(document.body.appendChild(document.createElement('iframe')).contentWindow.eval('(() => 1)()'));`;
  assert.equal((await runSource(t, program, ['--runtime', 'chrome'])).stdout, 'null null\nundefined null\n1\n');
});

test('the first use of a locale takes milliseconds, and later ones do not', async (t) => {
  const timed = `for (const use of [() => new Intl.Locale('en'), () => (1).toLocaleString(), () => new Intl.Collator()]) {
    const start = performance.now();
    use();
    console.log(performance.now() - start > 4);
  }`;
  assert.equal((await runSource(t, timed)).stdout, 'false\ntrue\nfalse\n');
});

/** Methods that take a few nanoseconds, or whose time goes on a callback or a promise, which count for themselves. */
const cheap = new RegExp(
  `^(${String.raw`
  (Promise|Atomics|DataView|Math|Symbol|Boolean|Iterator|Function|Weak\w+|FinalizationRegistry|\w*DisposableStack)#?\.\w+
  .*\.(valueOf|at|of|keys|values|entries|forEach|map|filter|some|every|find\w*|reduce\w*|clear|toLocaleString)
  .*\.(is(Array|View|Error|Finite|NaN|\w*Integer|RawJSON|Extensible)?|getPrototypeOf|preventExtensions)
  Object\.(create|hasOwn|getOwnPropertySymbols) Object#\.\w+ Reflect\.apply Array\.fromAsync Array#\.(push|pop)
  String\.(from\w+|raw) String#\.(charAt|c\w+At|trim\w+) Date\.now Date#\.([gs]et\w+|toJSON) BigInt\.as\w+
  globalThis\.(is\w+|[A-Z]\w+)`
    .trim()
    .replace(/\s+/g, '|')})$`,
);

/** Too rare to be worth a wrapper. */
const uncounted = new RegExp(
  String.raw`^(WebAssembly.*|SharedArrayBuffer#.*|ArrayBuffer#\.(resize|transfer\w*)|Intl(\.\w+)?\.(supported|get)\w+` +
    String.raw`|JSON\.rawJSON|RegExp\.escape|RegExp#\.compile` +
    String.raw`|String#\.(anchor|big|blink|bold|fixed|font\w+|italics|link|small|strike|su[bp]))$`,
);

test("each of V8's built-in methods is charged, or is known to be cheap", () => {
  const [{ text }] = buildSync({
    stdin: {
      contents: `tables = require('./builtin_rates').builtinRates()`,
      resolveDir: source('sim/js/lib/internal'),
    },
    bundle: true,
    external: ['./sized_work', './backtracking', './intl_work'],
    write: false,
  }).outputFiles;
  const [global, tables] = runInNewContext(`var tables; ${text}; [globalThis, tables]`);
  const byName = new Set(fs.readFileSync(source('sim/js/counting/fixed_costs.cpp'), 'utf8').split(/[\s"]+/));

  const roots = { TypedArray: Object.getPrototypeOf(global.Int8Array) };
  for (const name of Object.getOwnPropertyNames(global)) if (name !== 'console') roots[name] = global[name];
  const owners = Object.entries(roots).flatMap(([name, root]) => [
    [name, root],
    [`${name}#`, root?.prototype],
  ]);
  const missed = owners.flatMap(([path, owner]) =>
    Object.entries(Object.getOwnPropertyDescriptors(Object(owner) === owner ? owner : {}))
      .filter(([name, { value }]) => typeof value === 'function' && !/^(constructor|prototype)$/.test(name))
      .filter(([name]) => !tables.some(([charged, rates]) => charged === owner && Object.hasOwn(rates, name)))
      .filter(([name]) => !byName.has(path.endsWith('#') ? `.${name}` : `${path}.${name}`.replace('globalThis.', '')))
      .map(([name]) => `${path}.${name}`),
  );
  // Intl's classes are all wrapped, with every method.
  assert.deepEqual(
    missed.filter((name) => !cheap.test(name) && !uncounted.test(name) && !/^Intl\.[A-Z]/.test(name)),
    [],
  );
});
