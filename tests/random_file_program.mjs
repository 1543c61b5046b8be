// Seeded programs of random file operations, on a few names that collide often.
import { seededRandom } from './support.mjs';

/** With one pool thread, operations that start together have one possible order. */
export function randomFileProgram(seed, major) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const pick = (...choices) => choices[below(choices.length)];
  const relative = () =>
    pick('a', 'b', 'f', 'g', 'd', 'e', 'd/a', 'd/f', 'd/e', 'e/a', 'a/b', 'd/e/a', 'f/', 'd/', 'd/../f');
  const path = () => `at('${relative()}')`;
  const text = () => `'${pick('x', 'y', 'z').repeat(pick(0, 1, 3, 10))}'`;
  const flag = () => pick('r', 'r+', 'w', 'w+', 'wx', 'a', 'a+', 'ax');
  const fd = () => `fds[${below(3)}]`;
  const position = () => pick('null', 0, 2, 12);

  const ofPaths = [
    () => ['readFile', path(), `'utf8'`],
    () => ['writeFile', path(), text(), `{ flag: '${pick('w', flag())}' }`],
    () => ['appendFile', path(), text()],
    () => [pick('stat', 'lstat', 'access', 'readdir', 'readlink', 'unlink', 'rmdir', 'mkdir'), path()],
    () => [pick('stat', 'lstat', 'readdir', 'realpath'), path()],
    () => ['mkdir', path(), '{ recursive: true }'],
    () => [pick('rename', 'rename', 'link', 'copyFile'), path(), path()],
    () => ['symlink', `'${pick('a', 'b', 'f', 'd', 'g/')}'`, path()],
    () => ['truncate', path(), below(8)],
    () => ['chmod', path(), pick('0o700', '0o755')],
    ...(major >= 18
      ? [() => ['rm', `at('${pick('a', 'e', 'f', 'd/e')}')`, `{ recursive: true, force: ${pick(true, false)} }`]]
      : []),
  ];
  const ofDescriptors = [
    () => ['write', fd(), text(), position()],
    () => ['read', fd(), 'Buffer.alloc(4)', 0, 4, position()],
    () => ['ftruncate', fd(), below(8)],
    () => ['fstat', fd()],
  ];

  let count = 0;
  function operation(forms) {
    const isOfPath = random() < 0.75;
    const [name, ...args] = pick(...(isOfPath ? ofPaths : ofDescriptors))();
    const form = pick(...forms.filter((one) => isOfPath || one !== 'promise'));
    return `${form}(${count++}, '${name}', ${args.join(', ')})`;
  }
  const round = () =>
    pick(
      () => `reopen(${below(3)}, ${path()}, '${flag()}')`,
      () => operation(['sync']),
      () => operation(['sync']),
      () => `Promise.all([${Array.from({ length: 1 + below(4) }, () => operation(['callback', 'promise']))}])`,
    )();
  return prelude + Array.from({ length: 80 }, () => `.then(() => ${round()})\n`).join('');
}

// It works in the current folder, where the test has put `d/f` and `f`.
const prelude = `const fs = require('fs');
const at = (name) => __dirname + '/' + name;
const fds = [0, 1, 2].map(() => fs.openSync(at('f'), 'r+'));
const describe = (value) =>
  value instanceof fs.Stats ? [value.mode >> 12, value.mode & 0o700, value.isDirectory() || [value.size, value.nlink]] : value;
const report = (id, name, error, ...values) =>
  console.log(id, name, (error ? error.message : JSON.stringify(values.filter((value) => value !== undefined).map(describe))).split(__dirname).join(''));
function sync(id, name, ...args) {
  try { report(id, name, null, fs[name + 'Sync'](...args)); } catch (error) { report(id, name, error); }
}
const callback = (id, name, ...args) => new Promise((done) => fs[name](...args, (...answer) => done(report(id, name, ...answer))));
const promise = (id, name, ...args) => fs.promises[name](...args).then((value) => report(id, name, null, value), (error) => report(id, name, error));
function reopen(index, path, flag) {
  try { fs.closeSync(fds.splice(index, 1, fs.openSync(path, flag))[0]); } catch (error) { report(flag, 'open', error); }
}
Promise.resolve()
`;
