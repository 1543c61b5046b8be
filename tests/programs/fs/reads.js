const fs = require('fs');
const path = require('path');
const folder = path.join(__dirname, '../modules/_files');
const show = (error, value) => console.log(error ? [error.code, error.errno, error.syscall, error.message] : value);
const viaCallback = (name, ...args) => new Promise((done) => fs[name](...args, (...answer) => done(console.log(answer.length), show(...answer))));
(async () => {
  for (const [name, ...args] of [
    ['readFile', `${folder}/data.json`], ['readFile', `${folder}/data.json`, 'utf8'], ['readFile', 'missing'], ['readFile', ''],
    ['readFile', folder], ['readFile', `${folder}/data.json/x`], ['readdir', folder], ['readdir', 'missing'], ['access', folder],
    ['access', 'missing'], ['stat', 'missing'], ['lstat', 'missing'],
  ]) {
    await viaCallback(name, ...args);
    await fs.promises[name](...args).then((value) => show(null, value), show);
    try { show(null, fs[`${name}Sync`](...args)); } catch (error) { show(error); }
  }
  const stats = await fs.promises.stat(`${folder}/data.json`);
  console.log(stats.size, stats.isFile(), stats.isDirectory(), fs.existsSync(folder), fs.existsSync('missing'));
  console.log(fs.statSync('missing', { throwIfNoEntry: false }), fs.writeSync(1, 'é\n'));
  for (const bad of [() => fs.stat('.'), () => fs.readFile({}, () => {})]) try { bad(); } catch (error) { console.log(error.code); }
})();
