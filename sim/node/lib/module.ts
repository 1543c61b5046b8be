import { invalidArgValue } from './internal/errors';
import { fileHrefToPath } from './internal/file_url';
import { builtinId, builtinKinds } from './internal/modules/builtins';
import { cache, Module, requireFor } from './internal/modules/commonjs';
import { refuse } from './internal/refuse';

function createRequire(from: unknown): unknown {
  const text = String(from);
  const path = text.startsWith('file:') ? fileHrefToPath(text) : text;
  if (!path.startsWith('/')) {
    throw invalidArgValue('filename', from, 'must be a file URL object, file URL string, or absolute path string');
  }
  return requireFor(new Module(path));
}

const exported = Object.assign(Module, {
  Module,
  _cache: cache,
  builtinModules: [...builtinKinds().keys()].sort(),
  createRequire,
  isBuiltin: (specifier: unknown): boolean => typeof specifier === 'string' && builtinId(specifier) !== undefined,
});

// Programs hook the loader by replacing these, which would otherwise be ignored in silence.
for (const name of ['_load', '_resolveFilename', '_findPath', '_nodeModulePaths']) {
  const unmodelled = () => refuse(`module.${name}`);
  Object.defineProperty(exported, name, { get: () => unmodelled, set: unmodelled, configurable: true });
}

export default exported;
