// A program on standard input has the names and the scope that `node -` gives it.

import process from '../../process';
import { pathToFileHref } from '../file_url';
import { prepareFor } from '../language';
import { profile } from '../profile';
import { Module, requireFor } from './commonjs';
import { compileIfCommonJs, extensionOf, join, parentOf } from './sources';

const modules = binding('modules');
const name = '[stdin]';

function hasModuleSyntax(text: string): boolean {
  return profile.detectsModuleSyntax && !modules.isScript(text) && !compileIfCommonJs(text, name, undefined);
}

function runAsScript(directory: string, text: string): void {
  const module = Object.assign(new Module(join(directory, name)), { id: name, path: '.' });
  const { exports } = module;
  Object.assign(globalThis, { __filename: name, module, exports, __dirname: '.', require: requireFor(module) });
  modules.runScript(prepareFor(text), name, 0, 0);
}

/** @param path in the working directory, with an extension if the user has stated a type */
export function runPiped(path: string, content: string): void {
  process.argv[1] = '-';
  const text = content.replace(/^\ufeff/, '');
  const extension = extensionOf(path);
  const isModule = extension === '' ? hasModuleSyntax(text) : extension === '.mjs' && profile.hasEsModules;
  if (!isModule) return runAsScript(parentOf(path), text);
  const url = `${pathToFileHref(join(parentOf(path), ''))}[eval1]`;
  require<typeof import('./import')>('./import').importEntry(path, text, url);
  // `import.meta.main` is false where Node had to guess.
  if (extension === '') require<typeof import('./records')>('./records').markEntry('');
}
