const attempt = (id) => { try { console.log(id, require(id)); } catch (error) { console.log(id, error.code ?? error.message); } };
[
  './_files/data', './_files/cycle_a', './_files/throws', './_files/throws', './_files/missing', './_files/', './_files/esm.mjs',
  './_files/detected', './_files/slow.mjs', './_typed', 'plain', 'plain/lib', 'mapped', 'mapped/parts/main', 'mapped/parts/secret',
  'mapped/src/main.js', '@scope/dual', 'absent', 'node:absent', 'test', 'internal/loader', 'loopsim:steps', '', 5,
].forEach(attempt);
console.log(require.main === module, module.id, module.loaded, this === exports, module.parent, arguments.length, module.paths[0]);
console.log(require('node:path') === require('path'), require.resolve('plain'), require.resolve('fs'), module.children.length);
const first = require('./_files/data.json');
delete require.cache[require.resolve('./_files/data.json')];
console.log(first === require('./_files/data.json'));
module.paths.push(`${__dirname}/_files`);
console.log(require('data'));
return;
