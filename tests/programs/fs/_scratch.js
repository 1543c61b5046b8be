// A temporary folder, and ways to print what happens in it without its name.
const fs = require('fs');
const os = require('os');
const { inspect } = require('util');

const root = fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/loopsim-fs-`));
process.on('exit', () => fs.rmSync(root, { recursive: true }));

const describe = (value) =>
  value instanceof Error ? `${value.name}: ${value.message} ${JSON.stringify(value, ['code', 'errno', 'syscall', 'path', 'dest', 'info', 'message'])}` : inspect(value, { breakLength: Infinity });
const show = (label, ...values) => console.log(label, values.map(describe).join(' ').replaceAll(root, '~'));

/** Prints what the action gives or throws, labelled with its own text. */
function attempt(action) {
  const label = String(action).replace(/^\(\) =>\s*/, '');
  try {
    const result = action();
    if (!(result instanceof Promise)) return show(label, result);
    return result.then(
      (value) => show(label, value),
      (error) => show(`${label} rejects`, error),
    );
  } catch (error) {
    return show(`${label} throws`, error);
  }
}

/** Calls the callback form, and prints all of its callback's arguments. */
const called = (name, ...args) => new Promise((done) => fs[name](...args, (...answer) => done(show(name, ...answer))));

module.exports = { root, at: (name) => `${root}/${name}`, show, attempt, called };
