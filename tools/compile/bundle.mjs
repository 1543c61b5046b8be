// Turns sim/*/lib, and the npm packages that they import, into a C++ table of CommonJS sources: bundle.mjs OUT_DIR
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import esbuild from 'esbuild';
import ts from 'typescript';
import { isPatchedAlone, patch } from './patches.mjs';
import { compileStreamFile, isStreamFile } from './stream_package.mjs';

const sim = path.join(import.meta.dirname, '../../sim');
/** What the ids of each library's files begin with. */
const prefixes = { js: '', node: '', web: 'web/' };
const outDir = path.resolve(process.argv[2]);

/** @type {Map<string, string>} */
const units = new Map();
/** @type {Set<string>} */
const packages = new Set();

/** @param {string} file */
const idOf = (file) => file.replace(/\.(ts|json)$/, '');

/** @param {string} library @param {string} file relative to it */
function compileOwn(library, file) {
  const text = fs.readFileSync(path.join(library, file), 'utf8');
  if (file.endsWith('.json'))
    return `module.exports = JSON.parse(${JSON.stringify(JSON.stringify(JSON.parse(text)))});`;
  const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022, removeComments: true };
  const code = ts
    .transpileModule(text, { compilerOptions })
    .outputText.replace(/\brequire\((['"])(.+?)\1\)/g, (...match) => {
      const specifier = match[2];
      if (specifier.startsWith('.')) return `require('${idOf(path.posix.join(path.dirname(file), specifier))}')`;
      packages.add(specifier);
      return `require('internal/package/${specifier}')`;
    });
  // A program may replace these globals. The loader sees to it that they are the originals while a file loads.
  const kept = new Set(
    code.match(/\b(Promise|Object|Function|Array|Map|Set|Date|Error|JSON|Math|Symbol|Weak(Map|Set))\b/g),
  );
  return `'use strict';const{${[...kept]}}=globalThis;{${code}}`;
}

/** For a package that would otherwise lean on built-ins which loopsim refuses. @type {Pick<esbuild.BuildOptions, 'platform' | 'define'>} */
const selfSufficient = { platform: 'neutral', define: { 'Uint8Array.fromBase64': 'undefined' } };

/** @param {string} specifier */
function compilePackage(specifier) {
  if (isStreamFile(specifier)) return compileStreamFile(specifier, packages);
  if (isPatchedAlone(specifier)) {
    return patch(specifier, fs.readFileSync(createRequire(import.meta.url).resolve(specifier), 'utf8'));
  }
  const { outputFiles } = esbuild.buildSync({
    stdin: { contents: `module.exports = require('${specifier}');`, resolveDir: sim },
    bundle: true,
    write: false,
    format: 'cjs',
    ...(specifier.startsWith('@exodus/bytes') && selfSufficient),
    minifyWhitespace: true,
    legalComments: 'none',
  });
  return patch(specifier, outputFiles[0].text);
}

/** V8 reads one-byte text in place, without a copy. @param {string} source */
const toAscii = (source) =>
  source.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

for (const [folder, prefix] of Object.entries(prefixes)) {
  const library = path.join(sim, folder, 'lib');
  for (const file of fs.readdirSync(library, { recursive: true, encoding: 'utf8' })) {
    if (!/(?<!\.d)\.ts$|(?<!tsconfig)\.json$/.test(file)) continue;
    if (units.has(prefix + idOf(file))) throw new Error(`${file} is in two libraries`);
    units.set(prefix + idOf(file), compileOwn(library, file));
  }
}
for (const specifier of packages) units.set(`internal/package/${specifier}`, compilePackage(specifier));

let text = '';
const rows = [...units.keys()].sort().map((id) => {
  const start = text.length;
  text += `(function(exports,require,module,binding,globalThis){${toAscii(units.get(id) ?? '')}\n})`;
  return `{"${id}", {builtin_text + ${start}, ${text.length - start}}},`;
});
fs.writeFileSync(
  path.join(outDir, 'builtin_sources.cpp'),
  `#include "sim/js/builtin_sources.h"
static const char builtin_text[] = R"loopsim(${text})loopsim";
static const loopsim::js::BuiltinSource table[] = {
${rows.join('\n')}
};
std::span<const loopsim::js::BuiltinSource> loopsim::js::builtin_sources() { return table; }
`,
);
