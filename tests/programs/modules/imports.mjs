import './_files/slow.mjs';
import './_files/sibling.mjs';
import fallback, { bump, count } from './_files/esm.mjs';
import * as named from './_files/named.cjs';
import * as reexported from './_files/reexport.cjs';
import data from './_files/data.json' with { type: 'json' };
import { createRequire } from 'node:module';
import dual from '@scope/dual';

console.log(fallback, bump(), count, named, Object.keys(reexported), data, dual, this, typeof require, process.mainModule);
console.log(import.meta, import.meta.resolve('./missing.js'), import.meta.resolve('plain'), createRequire(import.meta.url)('@scope/dual'));
for (const id of [
  './_files/esm.mjs?again', './_files/esm', './_files', './_files/data.json', './_files/detected.js', './_files/throws.js', './_files/bad_link.mjs',
  './_files/bad_syntax.mjs', './_typed/index.js', 'plain', 'plain/lib', 'mapped/src/main.js', 'absent', 'node:absent', 'https://localhost/x.js', '#nothing',
]) {
  await import(id).then((namespace) => console.log(id, namespace), (error) => console.log(id, error.name, error.code));
}
