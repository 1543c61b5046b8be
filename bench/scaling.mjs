// Times each feature and command at a usual size and at ten times that, and prints a Markdown table:
// scaling.mjs [--runs N] [PATTERN]
import { parseArgs } from 'node:util';
import { describeMachine, loopsim, median, scratchFolder, time, writeFiles } from './support.mjs';

const { values: options, positionals } = parseArgs({
  options: { runs: { type: 'string', default: '3' } },
  allowPositionals: true,
});

/** @typedef {(size: number) => Record<string, string>} Input Its files, of which the command is given the first. */

/** @param {number} size @param {(index: number) => T} make @template T */
const list = (size, make) => Array.from({ length: size }, (_, index) => make(index));

/** @param {number} size */
const prelude = (size) => `const N = ${size}, each = (act) => { for (let i = 0; i < N; i++) act(i); };
  const inTurn = async (act) => { for (let i = 0; i < N; i++) await act(i); };`;

/** @param {string} source @returns {Input} */
const script = (source) => (size) => ({ 'main.js': prelude(size) + source });

/** @param {string} source @returns {Input} */
const page = (source) => (size) => ({ 'page.html': `<ul id="ul"></ul><script>${prelude(size)}${source}</script>` });

/** @type {Input} */
const steps = (size) => {
  const timer = (/** @type {number} */ i) => ({ op: 'setTimeout', id: `t${i}`, do: [{ op: 'log', text: `${i}` }] });
  return { 'main.json': JSON.stringify({ steps: list(size, timer) }) };
};

/** @type {Input} */
const clients = (size) => {
  const world = { clients: [{ perSecond: 1000, count: size }], untilMs: size + 500 };
  return { 'main.json': JSON.stringify({ world, steps: [{ op: 'listen', do: [{ op: 'respond' }] }] }) };
};

/** @type {Input} */
const functions = (size) => ({
  'main.js': list(size, (i) => `function f${i}(a){for(;a<${i};)a*=2;return a?[a].map(x=>x):a}`).join(''),
});

/** @type {Input} */
const modules = (size) => ({
  'main.mjs': list(size, (i) => `import './${i}.mjs';\n`).join(''),
  ...Object.fromEntries(list(size, (i) => [`${i}.mjs`, `export const get = () => ${i};`])),
});

/** @type {Input} */
const programs = (size) => Object.fromEntries(list(size, (i) => [`all/${i}.js`, `setTimeout(console.log, 1, ${i})`]));

const sleeps = script('inTurn((i) => new Promise((wake) => setTimeout(wake, 10)).then(() => console.log(i)))');
const logs = script('each((i) => console.log("line", i, { i }))');

/** @type {[work: string, size: number, input: Input, command?: string][]} */
const rows = [
  ['JSON steps with ids', 2000, steps],
  ['functions, on one line', 1000, functions],
  ['ES modules', 300, modules],
  ['lines logged', 10_000, logs],
  [
    'files written and read',
    1000,
    script('const fs = require("fs"); each((i) => fs.writeFile(`${i}`, "x", () => fs.readFile(`${i}`, () => {})))'),
  ],
  [
    'lines through gzip and `readline`',
    5000,
    script(`const { createGzip, createGunzip } = require('zlib'), gzip = createGzip();
      require('readline').createInterface({ input: gzip.pipe(createGunzip()) }).on('line', () => {});
      each((i) => gzip.write(i + '\\n')); gzip.end();`),
  ],
  [
    'event listeners',
    10_000,
    script(`const target = new EventTarget(); require('events').setMaxListeners(0, target);
      each(() => target.addEventListener('x', () => {}, { once: true })); target.dispatchEvent(new Event('x'));`),
  ],
  [
    '`fetch` calls to an `http` server',
    200,
    script(`const server = require('http').createServer((_, response) => response.end('ok')).listen(8000);
      inTurn(async () => (await fetch('http://127.0.0.1:8000')).text()).then(() => server.close());`),
  ],
  ['outside clients', 1000, clients],
  [
    'round trips to a worker',
    1000,
    script(`const { Worker, parentPort } = require('worker_threads'), port = parentPort ?? new Worker(__filename);
      port.on('message', (i) => (i < 2 * N ? port.postMessage(i + 1) : process.exit()));
      parentPort?.postMessage(0);`),
  ],
  ['timers and messages in a page', 5000, page('each((i) => setTimeout(() => postMessage(i), i % 100))')],
  [
    'elements added and changed by index',
    3000,
    page(`each(() => ul.append(document.createElement('li'))); new MutationObserver(() => {}).observe(ul, { subtree: true, childList: true });
      for (let i = 0; i < ul.children.length; i++) ul.children[i].textContent = i;`),
  ],
  [
    'elements parsed, queried and clicked',
    1000,
    page(`ul.innerHTML = Array.from({ length: N }, (_, i) => '<li id="i' + i + '"><b>x</b>').join(''); ul.onclick = () => {};
      each((i) => document.querySelector('#i' + i).click()); console.log(document.querySelectorAll('li > b').length);`),
  ],
  [
    'named forms, with radio buttons',
    300,
    page(`each((i) => ul.insertAdjacentHTML('beforeend', \`<form name=f\${i}><input type=radio name=q\${i}></form>\`));
      each((i) => document['f' + i].elements[0].click());`),
  ],
  [
    'style rules, and as many elements',
    300,
    page(`each((i) => ul.insertAdjacentHTML('beforeend', \`<li class=c\${i}>\${i}\`));
      const rules = Array.from({ length: N }, (_, i) => \`.c\${i}:nth-child(2n) { display: none }\`);
      document.head.innerHTML = '<style>' + rules.join(''); console.log(ul.innerText.length);`),
  ],
  ['`fetch` calls in a page', 300, page('each((i) => fetch("page.html?" + i).then((response) => response.text()))')],
  ['timers', 2000, sleeps, 'run --explain'],
  ['timers', 2000, sleeps, 'run --trace out.json'],
  ['outside clients', 1000, clients, 'run --stats out.json'],
  ['timers', 1000, sleeps, 'report -o out.html'],
  ['timers in one order', 1000, sleeps, 'explore --jobs 1'],
  ['timers that wait together', 1000, script('each((i) => setTimeout(() => {}, i * 1000))'), 'explore --jobs 1'],
  ['timers of one delay', 500, script('each(() => setTimeout(() => {}, 10))'), 'explore --jobs 1'],
  ['frames', 1000, script('inTurn(() => new Promise(requestAnimationFrame))'), 'explore --jobs 1 --runtime chrome'],
  [
    'schedules',
    200,
    script('for (let i = 0; i < 9; i++) require("fs").stat(".", () => console.log(i))'),
    'explore --jobs 1 --max-schedules SIZE',
  ],
  ['programs', 100, programs, 'check --jobs 1 --update --junit out.xml'],
  ['lines logged', 10_000, logs, 'check --update'],
  ['lines logged', 10_000, logs, 'compare --runtime node18,node24'],
  ['JSON steps with ids', 5000, steps, 'emit'],
];

/** @param {Input} input @param {string} command @param {number} size */
function measure(input, command, size) {
  const files = input(size);
  const [first] = Object.keys(files)[0].split('/');
  const args = command.replace('SIZE', `${size}`).split(' ');
  const once = () => {
    using folder = scratchFolder();
    writeFiles(folder.path, files);
    return time([loopsim, ...args, first], folder.path).ms;
  };
  return median(list(Number(options.runs), once));
}

console.log(
  `${describeMachine()}. Times are for a whole process, so a growth under 10 is linear work after a start-up.\n`,
);
console.log('| command | work | usual size | ms | ms at ten times | growth |\n|---|---|--:|--:|--:|--:|');
for (const [work, size, input, command = 'run'] of rows) {
  const name = command.replace(/ (?:-o|--jobs|--max-schedules|--runtime) \S+| out\.\w+/g, '');
  if (!new RegExp(positionals[0] ?? '').test(`${name} ${work}`)) continue;
  const [usual, large] = [size, 10 * size].map((each) => measure(input, command, each));
  const cells = [size.toLocaleString('en'), usual.toFixed(0), large.toFixed(0), `${(large / usual).toFixed(1)}x`];
  console.log(`| \`${name}\` | ${work} | ${cells.join(' | ')} |`);
}
