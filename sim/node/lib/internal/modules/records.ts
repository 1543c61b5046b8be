// V8's module records for everything that can be imported: ES modules, CommonJS files, JSON and Node's own modules.

import { codedError } from '../errors';
import { fileHrefToPath } from '../file_url';
import { prepareFor } from '../language';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { standIn, withheldValues } from '../surface';
import { builtinId, loadBuiltin } from './builtins';
import { cache, loadFile } from './commonjs';
import { compileIfCommonJs, declaredFormat, extensionOf, parentOf, parseJson, readSource } from './sources';

const modules = binding('modules');
const resolver = () => require<typeof import('./resolve')>('./resolve');

export interface Request {
  specifier: string;
  /** The import attribute. */
  type?: string;
}

type Members = Record<string, unknown>;

const urls = new Map<number, string>();
const synthetics = new Map<number, () => void>();
let entryUrl: string | undefined;

export function markEntry(url: string): void {
  entryUrl = url;
}

binding('realm').setHooks({
  evaluateSynthetic: (module) => synthetics.get(module)?.(),
  fillImportMeta(module, meta) {
    const url = urls.get(module) ?? '';
    const filename = fileHrefToPath(url);
    if (profile.hasImportMetaPaths) Object.assign(meta, { dirname: parentOf(filename), filename });
    if (profile.hasImportMetaMain) meta.main = url === entryUrl;
    const resolve = (specifier: unknown) => resolver().resolveImport(`${specifier}`, filename, false);
    if (profile.hasImportMetaPaths) meta.resolve = resolve;
    meta.url = url;
  },
});

export function toRequest(specifier: string, attributes: string[]): Request {
  for (let at = 0; at < attributes.length; at += 2) {
    if (attributes[at] === 'type' && attributes[at + 1] === 'json') continue;
    const text = `Import attribute "${attributes[at]}" with value "${attributes[at + 1]}" is not supported`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', text);
  }
  return { specifier, type: attributes[1] };
}

export const requestsOf = (module: number): Request[] =>
  modules.requests(module).map(([specifier, ...attributes]) => toRequest(specifier, attributes));

function synthetic(url: string, names: string[], load: () => (name: string) => unknown): number {
  const exported = [...new Set(['default', ...names])];
  const module = modules.createSynthetic(url, exported);
  synthetics.set(module, () => {
    const valueOf = load();
    for (const name of exported) modules.setExport(module, name, valueOf(name));
  });
  return module;
}

function builtinRecord(url: string): number {
  const exports = loadBuiltin(url) as Members;
  const names = Object.keys(exports);
  // A plain value that is not modelled refuses when it is read. Importing it is fine, so its use refuses instead.
  const withheld = withheldValues(exports, builtinId(url) ?? '');
  return synthetic(url, [...names, ...withheld], () => (name) => {
    if (name === 'default') return exports;
    return withheld.includes(name) ? standIn(`${url}.${name}`, 'object') : exports[name];
  });
}

/** The names that a look at the text finds, as Node finds them. */
function commonJsExports(path: string, seen = new Set<string>()): string[] {
  if (seen.has(path) || !path.startsWith('/') || extensionOf(path) === '.json') return [];
  seen.add(path);
  try {
    const { exports, reexports } = require<typeof import('cjs-module-lexer')>('cjs-module-lexer').parse(
      readSource(path),
    );
    return exports.concat(
      ...reexports.map((specifier) => commonJsExports(resolver().resolveRequire(specifier, path) ?? '', seen)),
    );
  } catch {
    return [];
  }
}

function commonJsRecord(url: string, path: string): number {
  const whole = ['default', ...(profile.exportsModuleExports ? ['module.exports'] : [])];
  return synthetic(url, [...whole, ...commonJsExports(path)], () => {
    const exports = loadFile(path) as Members;
    return (name) => {
      if (whole.includes(name)) return exports;
      return Object.prototype.hasOwnProperty.call(exports ?? {}, name) ? exports[name] : undefined;
    };
  });
}

export function sourceRecord(url: string, text: string): number {
  try {
    const module = modules.compileModule(prepareFor(text), url, 0, 0);
    urls.set(module, url);
    return module;
  } catch (error) {
    if (profile.hasImportAssertions && /identifier 'assert'/.test(String(error)))
      refuse(`an import assertion (${url})`);
    throw error;
  }
}

function checkType(url: string, isJson: boolean, type?: string): void {
  if (isJson === (type === 'json')) return;
  if (!isJson)
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', `Module "${url}" is not of type "json"`);
  if (profile.hasImportAssertions) refuse(`importing JSON without "with { type: 'json' }" on this release (${url})`);
  throw codedError(
    TypeError,
    'ERR_IMPORT_ATTRIBUTE_MISSING',
    `Module "${url}" needs an import attribute of "type: json"`,
  );
}

export function createRecord(url: string, type?: string): number {
  const path = url.startsWith('file:') ? fileHrefToPath(url) : undefined;
  const format = path && declaredFormat(path);
  checkType(url, format === 'json', type);
  if (!path) return builtinRecord(url);
  if (url !== entryUrl) modules.chargeLoad();
  if (format === 'json') {
    const value = cache[path] ? cache[path].exports : parseJson(path);
    return synthetic(url, [], () => () => value);
  }
  const extension = extensionOf(path);
  if (!['', '.js', '.mjs', '.cjs'].includes(extension)) {
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${path}`);
  }
  const text = readSource(path);
  const isCommonJs = format ? format === 'commonjs' : compileIfCommonJs(text, path, undefined);
  return isCommonJs ? commonJsRecord(url, path) : sourceRecord(url, text);
}
