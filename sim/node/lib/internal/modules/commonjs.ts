import { codedError, invalidArgValue } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { addStandIn, defineLazy, withOnly } from '../surface';
import { validateString } from '../validate';
import { builtinId, loadBuiltin } from './builtins';
import { compileIfCommonJs, declaredFormat, moduleFolders, parentOf, parseJson, readSource } from './sources';

const resolver = () => require<typeof import('./resolve')>('./resolve');

export const cache: Record<string, Module | undefined> = Object.create(null);
let main: Module | undefined;

export class Module {
  id: string;
  path: string;
  exports: unknown = {};
  filename: string;
  loaded = false;
  children: Module[] = [];
  paths: string[];
  readonly #parent: Module | null | undefined;

  constructor(filename: string, parent?: Module | null) {
    this.id = this.filename = filename;
    this.path = parentOf(filename);
    this.#parent = parent;
    this.paths = moduleFolders(this.path);
  }

  get parent(): Module | null | undefined {
    return this.#parent;
  }

  require(specifier: unknown): unknown {
    validateString(specifier, 'id');
    if (specifier === '') throw invalidArgValue('id', specifier, 'must be a non-empty string');
    if (specifier.startsWith('node:') && !builtinId(specifier)) {
      throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
    }
    const found = locate(specifier, this);
    return found.startsWith('/') ? loadFile(found, this) : loadBuiltin(found);
  }
}

const located = new Map<string, string>();

function locate(specifier: string, from: Module): string {
  if (builtinId(specifier)) return specifier;
  const key = `${from.path}\0${specifier}`;
  const found = located.get(key) ?? resolver().resolveRequire(specifier, from.filename, from.paths);
  if (found) {
    located.set(key, found);
    return found;
  }
  const requireStack: string[] = [];
  for (let module: Module['parent'] = from; module; module = module.parent) requireStack.push(module.filename);
  const error = new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${requireStack.join('\n- ')}`);
  throw Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack });
}

export function requireFor(module: Module): (specifier: unknown) => unknown {
  const require = (specifier: unknown): unknown => module.require(specifier);
  require.resolve = (request: unknown, options?: { paths?: unknown }): string => {
    validateString(request, 'request');
    if (options?.paths !== undefined) refuse('require.resolve with paths');
    return locate(request, module);
  };
  addStandIn(require.resolve, 'paths', 'require.resolve.paths', 'function');
  defineLazy(require, 'extensions', () => withOnly({}, 'require.extensions'));
  return Object.assign(require, { main, cache });
}

function run(module: Module, body: Callback): void {
  body.call(module.exports, module.exports, requireFor(module), module, module.filename, module.path);
}

function evaluate(module: Module): void {
  const { filename } = module;
  const format = declaredFormat(filename);
  if (format === 'json') {
    module.exports = parseJson(filename);
    return;
  }
  const body = format !== 'module' && compileIfCommonJs(readSource(filename), filename, format);
  if (body) return run(module, body);
  if (!profile.requiresEsModules) {
    throw codedError(Error, 'ERR_REQUIRE_ESM', `require() of ES Module ${filename} not supported.`);
  }
  module.exports = require<typeof import('./import')>('./import').requireModule(filename);
}

// A module is cached before it runs, for the sake of cycles, and forgotten if it throws.
function load(module: Module, action: (module: Module) => void): unknown {
  const siblings = module.parent?.children ?? [];
  cache[module.filename] = module;
  siblings.push(module);
  try {
    action(module);
    module.loaded = true;
  } finally {
    if (!module.loaded) {
      delete cache[module.filename];
      siblings.splice(siblings.indexOf(module), 1);
    }
  }
  return module.exports;
}

export function loadFile(filename: string, parent?: Module): unknown {
  const cached = cache[filename];
  if (cached) {
    if (parent && !parent.children.includes(cached)) parent.children.push(cached);
    return cached.exports;
  }
  binding('modules').chargeLoad();
  return load(new Module(filename, parent), evaluate);
}

export function createMain(filename: string): Module {
  main = new Module(filename, null);
  main.id = '.';
  return main;
}

export function runAsMain(module: Module, body: Callback): void {
  load(module, () => run(module, body));
}
