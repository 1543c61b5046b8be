const fs = require('fs');
const { pathToFileURL } = require('url');
const { at, attempt, called, root, show } = require('./_scratch');

const fsp = fs.promises;
const tree = (name = '') => fs.readdirSync(at(name), { recursive: true });
const mode = (name) => fs.statSync(at(name)).mode.toString(8);
const dirents = (all) => all.map((entry) => [entry.name, entry.parentPath, entry.isDirectory()]).sort();

(async () => {
  for (const action of [
    () => fs.mkdirSync(at('a/b/c'), { recursive: true }),
    () => fs.mkdirSync(at('a/b'), { recursive: true }),
    () => fsp.mkdir(at('a/d/e/'), { recursive: true, mode: 0o700 }),
    () => fs.mkdirSync(at('a')),
    () => fs.mkdirSync(at('a'), { recursive: 1 }),
    () => fs.writeFileSync(pathToFileURL(at('a/b/f')), 'text', { mode: 0o600 }),
    () => fs.mkdirSync(at('a/b/f/g/h'), { recursive: true }),
    () => [mode('a/d'), mode('a/b/f')],
    () => fs.symlinkSync('b', at('a/link')),
    () => fs.linkSync(at('a/b/f'), Buffer.from(at('hard'))),
    () => [fs.statSync(at('hard')).nlink, fs.statSync(at('hard')).ino === fs.statSync(at('a/link/f')).ino],
    () => [fs.readlinkSync(at('a/link'), 'buffer'), fs.realpathSync(at('a/link/f')), fs.realpathSync.native(at('a/link/..'))],
    () => fs.realpathSync(at('a/link/missing')),
    () => fsp.realpath(at('a/link/missing')),
    () => fs.readdirSync(at('a'), { withFileTypes: true }),
    () => fs.readdirSync(at('a'), 'hex'),
    () => dirents(fs.readdirSync(at('a'), { recursive: true, withFileTypes: true })),
    () => tree(),
    () => fs.renameSync(at('missing'), at('other')),
    () => fs.copyFileSync(at('hard'), at('a/b/f'), fs.constants.COPYFILE_EXCL),
    () => fs.accessSync(at('hard'), 8),
    () => fs.accessSync(at('hard'), fs.constants.X_OK),
    () => fs.utimesSync(at('hard'), new Date(1500), 86400.25),
    () => (({ atime, mtime, mtimeMs }) => [atime, mtime, mtimeMs])(fs.statSync(at('hard'))),
    () => (({ size, mtimeNs, mtimeMs }) => [size, mtimeNs, mtimeMs])(fs.statSync(at('hard'), { bigint: true })),
    () => fs.utimesSync(at('hard'), 'soon', 0),
    () => fs.chownSync(at('hard'), fs.statSync(at('hard')).uid, -1),
    () => [Object.keys(fs.statSync(root)), Object.keys(fs.lstatSync(root, { bigint: true })), fs.statSync(root) instanceof fs.Stats],
    () => fs.statSync(at('hard/below'), { throwIfNoEntry: false }),
    () => fs.mkdtempSync(at('t-')).length - root.length,

    () => fs.cpSync(at('a'), at('copy'), { recursive: true, verbatimSymlinks: true }),
    () => fsp.cp(at('a'), at('some/of'), { recursive: true, filter: async (from) => !from.endsWith('b') }),
    () => [tree('copy'), fs.readlinkSync(at('some/of/link')), tree('some')],
    () => fsp.cp(at('a'), at('x')),
    () => fsp.cp(at('a'), at('a/b/x'), { recursive: true }),
    () => fsp.cp(at('hard'), at('a')),
    () => fsp.cp(at('a'), at('hard'), { recursive: true }),
    () => fsp.cp(at('hard'), at('a/b/f')),
    () => fsp.cp(at('hard'), at('copy/b/f'), { force: false, errorOnExist: true }),
    () => fs.rmSync(at('copy')),
    () => fs.rmSync(at('missing')),
    () => fs.rmdirSync(at('copy')),
    () => fsp.rm(at('copy'), { recursive: true }),
    () => fs.existsSync(at('copy')),
    () => fsp.readFile(at('hard'), { signal: AbortSignal.abort('why') }),
    () => fsp.unlink(42),
  ]) {
    await attempt(action);
  }
  await called('mkdir', at('p/q'), { recursive: true });
  await called('rename', at('p/q'), at('p/r'));
  await called('access', at('p/q'));
  await called('exists', at('p/r'));
  await called('rm', at('p'), { recursive: true });
  await called('realpath', at('a/link/c'));

  const found = [];
  for await (const entry of await fsp.opendir(at('a'), { recursive: true, bufferSize: 1 })) found.push(entry);
  show('opendir', dirents(found));
  const dir = fs.opendirSync(at('a/d'));
  const reading = dir.read();
  attempt(() => dir.readSync());
  show('read', dir.path, await reading, await dir.read());
  await dir.close();
  await attempt(() => dir.read());
  await attempt(() => fsp.opendir(at('hard')));

  const controller = new AbortController();
  const writing = attempt(() => fsp.writeFile(at('cut'), 'text', { signal: controller.signal }));
  controller.abort();
  await writing;
  show('cut', fs.statSync(at('cut')).size);

  fs.writeFileSync(at('module.js'), 'module.exports = "written, then loaded"');
  show('require', require(at('module.js')));
})();
