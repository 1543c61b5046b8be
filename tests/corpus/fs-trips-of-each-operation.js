// With one thread, a chain of stats beside an operation counts its trips through the pool.
process.env.UV_THREADPOOL_SIZE = 1;
const fs = require('fs');
const os = require('os');

process.removeAllListeners('warning');
const major = parseInt(process.versions.node, 10);
const { promises } = fs;
const root = fs.mkdtempSync(`${os.tmpdir()}/trips-`);
const at = (name) => `${root}/${name}`;
const large = Buffer.alloc(1200000, 'x');
const cases = [];

function clear(path) {
  if (!fs.lstatSync(path).isDirectory()) return fs.unlinkSync(path);
  for (const name of fs.readdirSync(path)) clear(`${path}/${name}`);
  fs.rmdirSync(path);
}

function prepare() {
  clear(root);
  for (const folder of ['', 'tree', 'tree/a', 'tree/a/deep', 'tree/b', 'bare']) fs.mkdirSync(at(folder));
  for (const file of ['small', 'tree/one', 'tree/a/two', 'tree/a/deep/three', 'tree/b/four']) fs.writeFileSync(at(file), file);
  fs.writeFileSync(at('empty'), '');
  fs.writeFileSync(at('large'), large);
  fs.symlinkSync('small', at('link'));
}

/** `$name` is a path. */
function both(name, ...given) {
  const args = given.map((arg) => (typeof arg === 'string' ? arg.replace('$', `${root}/`) : arg));
  const label = `${name}(${given.map((arg) => (arg === large ? 'large' : JSON.stringify(arg)))})`;
  if (fs[name]) cases.push([label, (done) => fs[name](...args, done)]);
  if (promises[name]) cases.push([`promises.${label}`, (done) => promises[name](...args).then((value) => done(null, value), done)]);
}

for (const file of ['$small', '$empty', '$large', '$tree', '$missing']) both('readFile', file);
both('readFile', '$large', 'utf8');
for (const data of ['', 'text', large]) both('writeFile', '$new', data);
both('writeFile', '$new', 'text', { flush: true });
both('writeFile', '$missing/new', 'text');
both('appendFile', '$small', 'text');
both('truncate', '$small', 2);
both('copyFile', '$large', '$new');
both('exists', '$small');
both('realpath', '$link');
for (const path of ['$x', '$x/y/z', '$tree', '$small', '$small/y']) both('mkdir', path, { recursive: true });
both('readdir', '$tree', { withFileTypes: true });
both('readdir', '$tree', { recursive: true });
both('readdir', '$tree', { recursive: true, withFileTypes: true });
for (const path of ['$small', '$bare', '$tree', '$missing']) both('rm', path, { recursive: true, force: true });
both('rm', '$tree');
if (major > 10 && major < 26) both('rmdir', '$tree', { recursive: true });
both('cp', '$small', '$new');
both('cp', '$small', '$empty', { preserveTimestamps: true });
both('cp', '$link', '$x/y');
both('cp', '$tree', '$bare/copy', { recursive: true });

const open = (flags) => fs.openSync(at('small'), flags);
cases.push(
  ['readFile(fd)', (done) => fs.readFile(open('r'), done)],
  ['writeFile(fd)', (done) => fs.writeFile(open('w'), 'text', done)],
  ['read of nothing', (done) => fs.read(open('r'), Buffer.alloc(4), 0, 0, null, done)],
  ['write of nothing', (done) => fs.write(open('w'), Buffer.alloc(0), done)],
  ['handle', (done) => promises.open(at('small')).then((file) => file.readFile().then(() => file.close())).then(done)],
  ['read stream', (done) => fs.createReadStream(at('large')).resume().on('close', done)],
  ['ranged read stream', (done) => fs.createReadStream(at('small'), { start: 1, end: 2 }).resume().on('close', done)],
  ['write stream', (done) => {
    const stream = fs.createWriteStream(at('new')).on('close', done);
    for (const text of ['a', 'b', 'c']) stream.write(text);
    stream.end();
  }],
  ['pipe', (done) => fs.createReadStream(at('large')).pipe(fs.createWriteStream(at('new'))).on('close', done)],
);
if (fs.opendir) {
  const readAll = (dir, done) => dir.read((_, entry) => (entry ? readAll(dir, done) : dir.close(done)));
  cases.push(['opendir', (done) => fs.opendir(at('tree'), { bufferSize: 2 }, (_, dir) => readAll(dir, done))]);
}

(function next() {
  if (cases.length === 0) return clear(root);
  const [label, start] = cases.shift();
  prepare();
  let trips = 0;
  let outcome;
  start((error, value) => {
    const names = Array.isArray(value) ? value.map((entry) => entry.name || entry).join(' ') : '';
    outcome = `${trips} ${(error && error.code) || names}`.trim();
  });
  (function count() {
    if (outcome !== undefined) {
      console.log(label, outcome);
      return setImmediate(next);
    }
    fs.stat(root, count);
    trips++;
  })();
})();
