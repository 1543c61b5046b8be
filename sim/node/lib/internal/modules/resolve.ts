// From a specifier to a file, by the two algorithms of Node's documentation: require's, which guesses extensions and
// index files, and import's, which does not.

import path from '../../path';
import { codedError } from '../errors';
import { fileHrefToPath, pathToFileHref } from '../file_url';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { builtinId, builtinUrl } from './builtins';
import { join, moduleFolders, type Package, packageAround, packageIn, parentOf } from './sources';

const files = binding('files');
const extensions = ['.js', '.json', '.node'];

type Loader = 'require' | 'import';

const kindAt = files.kind;

const isFile = (file: string): boolean => kindAt(file) === 'file';
const isPath = (specifier: string): boolean => /^(\.\.?(\/|$)|\/)/.test(specifier);
const withExtensions = (file: string): string[] => extensions.map((extension) => file + extension);

function mainOf(directory: string): string | undefined {
  const main = packageIn(directory)?.main;
  const named = typeof main === 'string' && main ? path.resolve(directory, main) : undefined;
  const candidates = named ? [named, ...withExtensions(named), ...withExtensions(join(named, 'index'))] : [];
  return [...candidates, ...withExtensions(join(directory, 'index'))].find(isFile);
}

function guessFile(directory: string, specifier: string): string | undefined {
  const file = path.resolve(directory, specifier);
  const namesAFolder = /(^|\/)\.{0,2}$/.test(specifier);
  return (namesAFolder ? undefined : [file, ...withExtensions(file)].find(isFile)) ?? mainOf(file);
}

/** Looks a subpath up in a package's `exports` or `imports`. */
function mapped(owner: Package, field: 'exports' | 'imports', request: string, loader: Loader): string {
  const maps = require<typeof import('resolve-pkg-maps')>('resolve-pkg-maps');
  const conditions = ['node', 'node-addons', loader, ...(profile.requiresEsModules ? ['module-sync'] : [])];
  const file = join(owner.directory, 'package.json');
  try {
    const lookUp = field === 'exports' ? maps.resolveExports : maps.resolveImports;
    const targets = lookUp(owner[field] as never, request, conditions);
    return targets.find(isPath) ?? targets[0];
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (field === 'imports' && code !== 'ERR_INVALID_PACKAGE_TARGET') {
      const text = `Package import specifier "${request}" is not defined in package ${file}`;
      throw codedError(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', text);
    }
    if (code !== 'ERR_PACKAGE_PATH_NOT_EXPORTED')
      throw codedError(Error, code ?? 'ERR_INVALID_PACKAGE_CONFIG', `${message.replace(/^\[\w+\]: /, '')} in ${file}`);
    const fault = request ? `Package subpath './${request}' is not defined by "exports"` : 'No "exports" main defined';
    throw codedError(Error, code, `${fault} in ${file}`);
  }
}

/** A file that may not exist, or a built-in module's name with `node:`. */
function fromPackages(
  specifier: string,
  importer: string,
  loader: Loader,
  folders = moduleFolders(parentOf(importer)),
): string | undefined {
  const builtin = builtinUrl(specifier);
  if (builtin) return builtin;
  const scope = profile.hasEsModules ? packageAround(importer) : undefined;
  if (specifier.startsWith('#') && (scope?.imports || loader === 'import')) {
    const owner = scope ?? { directory: parentOf(importer) };
    const target = mapped(owner, 'imports', specifier, loader);
    return isPath(target) ? path.resolve(owner.directory, target) : fromPackages(target, importer, loader);
  }
  const [, name, subpath] = /^(@[^/]*\/[^/]*|[^/]*)\/?([^]*)/.exec(specifier) ?? [];
  const exported = (owner: Package) => path.resolve(owner.directory, mapped(owner, 'exports', subpath, loader));
  if (scope?.exports && scope.name === name) return exported(scope);
  for (const folder of folders) {
    if (kindAt(folder) !== 'directory') continue;
    const root = join(folder, name);
    const found = packageIn(root);
    if (found?.exports && profile.hasEsModules) return exported(found);
    if (loader === 'import' && kindAt(root) === 'directory')
      return subpath ? path.resolve(root, subpath) : mainOf(root);
    const guessed = loader === 'require' && guessFile(folder, specifier);
    if (guessed) return guessed;
  }
  return undefined;
}

const realPath = (file: string): string => files.realPath(file) as string;

/** A file's real path or a `node:` name; undefined if there is none. */
export function resolveRequire(specifier: string, importer: string, folders?: string[]): string | undefined {
  const found = isPath(specifier)
    ? guessFile(parentOf(importer), specifier)
    : fromPackages(
        specifier,
        importer,
        'require',
        folders?.map((folder) => path.resolve(folder)),
      );
  if (!found?.startsWith('/')) return found;
  return isFile(found) ? realPath(found) : undefined;
}

function existingFile(file: string, importer: string): string {
  const kind = kindAt(file);
  if (kind === 'file') return pathToFileHref(realPath(file));
  if (kind === 'directory') {
    const text = `Directory import '${file}' is not supported resolving ES modules imported from ${importer}`;
    throw codedError(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', text);
  }
  throw codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find module '${file}' imported from ${importer}`);
}

/** A `file:` URL, with any query that the specifier has, or a `node:` name. */
export function resolveImport(specifier: string, importer: string, mustExist = true): string {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(specifier)?.[1];
  if (isPath(specifier) || scheme === 'file') {
    const suffix = /[?#][^]*|$/.exec(specifier)?.[0] ?? '';
    const file = scheme
      ? fileHrefToPath(specifier)
      : decodeURIComponent(specifier.slice(0, specifier.length - suffix.length));
    const absolute = path.resolve(parentOf(importer), file);
    if (!mustExist && !isFile(absolute))
      return pathToFileHref(file.endsWith('/') ? join(absolute, '') : absolute) + suffix;
    return existingFile(absolute, importer) + suffix;
  }
  if (scheme && !builtinId(specifier)) {
    if (scheme === 'data') refuse('importing a data: URL');
    if (scheme === 'node')
      throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${specifier}`);
    const text = 'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader.';
    throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', `${text} Received protocol '${scheme}:'`);
  }
  const found = fromPackages(specifier, importer, 'import');
  if (found) return found.startsWith('/') ? existingFile(found, importer) : found;
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  throw codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find package '${name}' imported from ${importer}`);
}
