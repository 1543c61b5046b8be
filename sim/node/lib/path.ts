// Linux paths. The package does the text work; this adds Node's argument checks and what changed after Node 10.
import type { PathParts } from 'path-browserify';
import { profile } from './internal/profile';
import { refuse } from './internal/refuse';
import { validateObject, validateString } from './internal/validate';
import { charge, rates } from './internal/work';
import process from './process';

const posix = require<typeof import('path-browserify')>('path-browserify');

function checked(value: unknown, name = 'path'): string {
  validateString(value, name);
  charge(rates.path);
  return value;
}

function resolve(...paths: unknown[]): string {
  // What comes before the last absolute path is not looked at, so not checked either.
  const parts: string[] = [];
  for (let index = paths.length - 1; index >= 0; index--) {
    parts.unshift(checked(paths[index], profile.pathResolveNamesIndex ? `paths[${index}]` : 'path'));
    if (parts[0].startsWith('/')) return posix.resolve(...parts);
  }
  return posix.resolve(process.cwd(), ...parts);
}

function format(parts: Partial<PathParts>): string {
  validateObject(parts as unknown, 'pathObject');
  const { root, dir, base, name, ext } = parts;
  const lacksDot = profile.pathFormatAddsDot && ext && ext[0] !== '.';
  return posix.format({ root, dir, base, name, ext: lacksDot ? `.${ext}` : ext });
}

function basename(file: unknown, suffix?: unknown): string {
  const ending = suffix === undefined ? suffix : checked(suffix, profile.pathBasenameSuffixName);
  return posix.basename(checked(file), ending);
}

const operations = {
  resolve,
  normalize: (file: unknown) => posix.normalize(checked(file)),
  isAbsolute: (file: unknown) => posix.isAbsolute(checked(file)),
  join: (...paths: unknown[]) => posix.join(...paths.map((part) => checked(part))),
  relative: (from: unknown, to: unknown) => posix.relative(resolve(checked(from, 'from')), resolve(checked(to, 'to'))),
  toNamespacedPath: <Path>(file: Path) => file,
  dirname: (file: unknown) => posix.dirname(checked(file)),
  basename,
  extname: (file: unknown) => posix.extname(checked(file)),
  format,
  parse: (file: unknown) => posix.parse(checked(file)),
};

const win32: Record<string, unknown> = { sep: '\\', delimiter: ';' };
for (const name of Object.keys(operations)) win32[name] = () => refuse(`path.win32.${name}`);

const path = { ...operations, sep: '/', delimiter: ':', win32, posix: {} };
path.posix = win32.posix = path;
win32.win32 = win32;

export default path;
