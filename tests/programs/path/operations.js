const path = require('path');
const { oneOf, listOf, textOf, attempt, attemptEach } = require('../_generate');

const generate = () => textOf(6, ['/', '/', '.', '..', 'a', 'bc', '.js', ' ', '\\']);
const show = (name, ...args) => attempt(JSON.stringify([name, ...args]), () => JSON.stringify(path[name](...args)));

for (let round = 0; round < 300; round++) {
  const file = generate();
  for (const name of ['normalize', 'isAbsolute', 'dirname', 'basename', 'extname', 'parse']) show(name, file);
  show('basename', file, oneOf(['.js', 'a', '', file]));
  show('join', ...listOf(3, generate));
  show('resolve', '/root', ...listOf(3, generate));
  show('relative', `/${file}`, `/${generate()}`);
  const parts = {};
  for (const key of ['root', 'dir', 'base', 'name', 'ext']) parts[key] = oneOf(['', undefined, '/', 'x', '.y']);
  show('format', parts);
}

attemptEach(
  () => [path.resolve() === process.cwd(), path.resolve('a', '') === `${process.cwd()}/a`, path.relative('a', 'b/c')],
  () => [path.sep, path.delimiter, path.posix === path, require('path/posix') === path],
  () => [path.win32.sep, require('path/win32') === path.win32],
  () => path.resolve(1, '/a'),
  () => path.resolve('/a', null, 'b'),
  () => path.join('a', undefined),
  () => path.relative('a'),
  () => path.basename('a', 1),
  () => path.format('a'),
  () => path.parse({}),
);
