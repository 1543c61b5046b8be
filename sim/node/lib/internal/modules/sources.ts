// A module's text, and whether it is CommonJS or an ES module.

import { prepareFor } from '../language';
import { profile } from '../profile';
import { refuse } from '../refuse';

const files = binding('files');
const modules = binding('modules');

export interface Package {
  directory: string;
  name?: unknown;
  type?: unknown;
  main?: unknown;
  exports?: unknown;
  imports?: unknown;
}

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
export const join = (directory: string, name: string): string => (directory === '/' ? '' : directory) + '/' + name;
export const extensionOf = (path: string): string => /[^/](\.[^./]*)$/.exec(path)?.[1] ?? '';

/** The directory, then each one above it. */
function ancestry(directory: string): string[] {
  const all = [directory];
  for (let at = directory; at !== '/';) all.push((at = parentOf(at)));
  return all;
}

export const moduleFolders = (directory: string): string[] =>
  ancestry(directory)
    .filter((folder) => !folder.endsWith('/node_modules'))
    .map((folder) => join(folder, 'node_modules'));

/** Without its BOM; undefined if it cannot be read. */
export const readText = (path: string): string | undefined => files.readText(path)?.replace(/^\ufeff/, '');

export function readSource(path: string): string {
  const text = readText(path);
  if (text === undefined)
    throw Object.assign(new Error(`EACCES: permission denied, open '${path}'`), { code: 'EACCES' });
  return text;
}

export function parseJson(path: string): unknown {
  try {
    return JSON.parse(readSource(path));
  } catch (error) {
    (error as Error).message = `${path}: ${(error as Error).message}`;
    throw error;
  }
}

const packages = new Map<string, Package | undefined>();

function readPackage(directory: string): Package | undefined {
  const path = join(directory, 'package.json');
  const text = readText(path);
  try {
    return text === undefined ? undefined : { ...JSON.parse(text), directory };
  } catch {
    throw Object.assign(new Error(`Invalid package config ${path}.`), { code: 'ERR_INVALID_PACKAGE_CONFIG' });
  }
}

export function packageIn(directory: string): Package | undefined {
  if (!packages.has(directory)) packages.set(directory, readPackage(directory));
  return packages.get(directory);
}

export function packageAround(file: string): Package | undefined {
  for (const directory of ancestry(parentOf(file))) {
    if (directory.endsWith('/node_modules')) break;
    const found = packageIn(directory);
    if (found) return found;
  }
  return undefined;
}

/** What the file's name and package say. Undefined leaves it to the syntax. */
export function declaredFormat(path: string): 'commonjs' | 'module' | 'json' | undefined {
  const extension = extensionOf(path);
  if (/^\.[cm]?ts$/.test(extension)) refuse(`TypeScript (${path})`);
  if (extension === '.node' || extension === '.wasm') refuse(`a ${extension} module (${path})`);
  if (extension === '.json') return 'json';
  if (extension === '.cjs' || !profile.hasEsModules) return 'commonjs';
  if (extension === '.mjs') return 'module';
  const type = extension === '.js' || extension === '' ? packageAround(path)?.type : undefined;
  if (type === 'module' || type === 'commonjs') return type;
  return profile.detectsModuleSyntax ? undefined : 'commonjs';
}

const moduleOnlySyntax = /import statement outside a module|token 'export'|'import\.meta' outside a module/;

/** The file's function, or undefined if its format was left open and its syntax is an ES module's. */
export function compileIfCommonJs(text: string, path: string, format: 'commonjs' | undefined): Callback | undefined {
  try {
    return modules.compileCommonJs(prepareFor(text), path);
  } catch (error) {
    if (format || !(error instanceof SyntaxError)) throw error;
    try {
      // A top-level await, or a variable called `require`, is a module's only if the rest is valid as one.
      if (!moduleOnlySyntax.test(error.message)) modules.compileModule(text, path, 0, 0);
    } catch {
      throw error;
    }
    return undefined;
  }
}
