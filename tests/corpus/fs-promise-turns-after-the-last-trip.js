// A handled throw strands a chain of microtasks, which then counts the turns of the next request of its batch.
process.env.UV_THREADPOOL_SIZE = 1;
const fs = require('fs');
const { promises } = fs;

const folder = fs.mkdtempSync(`${require('os').tmpdir()}/turns-`);
const file = `${folder}/file`;
fs.writeFileSync(file, 'text');
process.on('uncaughtException', () => {});
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

function measure(label, start, done) {
  let turn = 0;
  let left = true;
  const count = () => turn++ < 30 && Promise.resolve().then(count);
  // One of these comes just before each trip.
  const strand = () =>
    fs.access(file, () => {
      if (!left) return setImmediate(done);
      turn = 0;
      Promise.resolve().then(count);
      strand();
      setImmediate(block);
      throw new Error();
    });
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 40);
  const report = () => ((left = false), console.log(label, turn));
  strand();
  start().then(report, report);
  block();
}

promises.open(file, 'r+').then((handle) => {
  const cases = Object.entries({
    access: () => promises.access(file),
    stat: () => promises.stat(file),
    'failed stat': () => promises.stat(`${file}/x`),
    'failed access': () => promises.access(`${file}/x`),
    readdir: () => promises.readdir(folder),
    'readdir with types': () => promises.readdir(folder, { withFileTypes: true }),
    open: () => promises.open(file).then((other) => (globalThis.kept = other)),
    readFile: () => promises.readFile(file),
    'failed readFile': () => promises.readFile(`${file}/x`),
    writeFile: () => promises.writeFile(file, 'x'),
    appendFile: () => promises.appendFile(file, 'x'),
    truncate: () => promises.truncate(file),
    rm: () => promises.rm(`${folder}/none`, { force: true }),
    'handle.stat': () => handle.stat(),
    'handle.write': () => handle.write('x'),
    'handle.readFile': () => handle.readFile(),
    'handle.writeFile': () => handle.writeFile('x'),
    'handle.close': () => handle.close(),
  });
  const next = () => cases.length > 0 && measure(...cases.shift(), next);
  setImmediate(next);
});
