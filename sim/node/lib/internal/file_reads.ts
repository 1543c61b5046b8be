// The file operations that are modelled, each once for its synchronous, callback and promise forms.

import process from '../process';
import { invalidArgType } from './errors';
import { profile } from './profile';
import { refuse } from './refuse';
import { withOnly } from './surface';

const files = binding('files');
const buffer = () => require<typeof import('../buffer')>('../buffer').default.Buffer;

/** What an operation comes to, and how many trips through the thread pool it takes. Files never change, so it is known at the start. */
export interface Result {
  trips: number;
  error?: Error;
  value?: unknown;
}

export type Operation = (path: unknown, options?: unknown) => Result;

const errnos: Record<number, [code: string, text: string] | undefined> = {
  2: ['ENOENT', 'no such file or directory'],
  13: ['EACCES', 'permission denied'],
  20: ['ENOTDIR', 'not a directory'],
  21: ['EISDIR', 'illegal operation on a directory'],
  36: ['ENAMETOOLONG', 'name too long'],
  40: ['ELOOP', 'too many symbolic links encountered'],
};
const noEntry = 2;
const isADirectory = 21;

function failure(errno: number, syscall: string, path?: string, trips = 1): Result {
  const [code, text] = errnos[errno] ?? refuse(`file error ${errno}`);
  const error = new Error(`${code}: ${text}, ${syscall}${path === undefined ? '' : ` '${path}'`}`);
  return { trips, error: Object.assign(error, { errno: -errno, code, syscall }, path !== undefined && { path }) };
}

function pathText(path: unknown): string {
  if (typeof path === 'string') return path;
  if (typeof path === 'number') refuse('reading a file descriptor');
  if (path instanceof Uint8Array) return buffer().from(path).toString();
  if (typeof path === 'object' && path !== null && 'href' in path) {
    return require<typeof import('../url')>('../url').default.fileURLToPath(path);
  }
  throw invalidArgType('path', 'of type string or an instance of Buffer or URL', path);
}

function at<Found>(path: unknown, look: (absolute: string) => Found | number): [given: string, found: Found | number] {
  const given = pathText(path);
  const isNormal = /^(\/[^/.][^/]*)+$/.test(given);
  return [
    given,
    given === ''
      ? noEntry
      : look(isNormal ? given : require<typeof import('../path')>('../path').default.resolve(process.cwd(), given)),
  ];
}

function allowOnly(options: unknown, api: string, ...names: string[]): Record<string, unknown> {
  const given: Record<string, unknown> = typeof options === 'string' ? { encoding: options } : Object(options);
  const other = Object.keys(given).find((name) => given[name] && !names.includes(name));
  return other ? refuse(`the ${other} option of fs.${api}`) : given;
}

export class Stats {
  readonly #kind: FileKind;
  size: number;

  constructor(kind: FileKind, size: number) {
    this.#kind = kind;
    this.size = size;
  }

  static #is(kind: FileKind) {
    return function (this: Stats): boolean {
      return this.#kind === kind;
    };
  }

  static {
    const kinds = {
      File: 'file',
      Directory: 'directory',
      SymbolicLink: 'link',
      CharacterDevice: 'character',
      BlockDevice: 'block',
      FIFO: 'fifo',
      Socket: 'socket',
    } as const;
    for (const [name, kind] of Object.entries(kinds)) Object.assign(this.prototype, { [`is${name}`]: this.#is(kind) });
    // These would differ from one checkout to the next.
    const times = ['atime', 'mtime', 'ctime', 'birthtime'];
    for (const name of [
      'dev',
      'mode',
      'nlink',
      'uid',
      'gid',
      'rdev',
      'blksize',
      'ino',
      'blocks',
      ...times,
      ...times.map((time) => `${time}Ms`),
    ]) {
      Object.defineProperty(this.prototype, name, { get: () => refuse(`fs.Stats.${name}`) });
    }
    Object.assign(this.prototype, { [Symbol.for('nodejs.util.inspect.custom')]: () => refuse('printing an fs.Stats') });
  }
}

const status =
  (syscall: 'stat' | 'lstat'): Operation =>
  (path, options) => {
    allowOnly(options, syscall, 'throwIfNoEntry');
    const [given, found] = at(path, (absolute) => files.status(absolute, syscall === 'stat'));
    return typeof found === 'number' ? failure(found, syscall, given) : { trips: 1, value: new Stats(...found) };
  };

const access: Operation = (path, mode) => {
  const readable = 4;
  if (mode && mode !== readable) refuse('fs.access with W_OK or X_OK');
  const [given, found] = at(path, (absolute) => files.status(absolute, true));
  return typeof found === 'number' ? failure(found, 'access', given) : { trips: 1 };
};

const readdir: Operation = (path, options) => {
  const { encoding = 'utf8' } = allowOnly(options, 'readdir', 'encoding');
  if (!/^utf-?8$/i.test(String(encoding))) refuse('fs.readdir with an encoding other than UTF-8');
  const [given, found] = at(path, files.list);
  return typeof found === 'number' ? failure(found, 'scandir', given) : { trips: 1, value: found };
};

function readTrips(size: number): number {
  const reads = Math.ceil(size / (512 * 1024)) || 1;
  if (profile.readsFileInOneTrip) return reads === 1 ? 1 : reads + 2;
  const openStatClose = 3;
  return reads + openStatClose;
}

const readFile: Operation = (path, options) => {
  const { encoding, flag = 'r' } = allowOnly(options, 'readFile', 'encoding', 'flag');
  if (flag !== 'r') refuse('fs.readFile with a flag other than "r"');
  const [given, found] = at(path, files.readBytes);
  if (found === isADirectory)
    return failure(found, 'read', profile.readErrorsNamePath ? given : undefined, readTrips(0));
  if (typeof found === 'number') return failure(found, 'open', given);
  const bytes = buffer().from(found);
  return { trips: readTrips(bytes.length), value: encoding ? bytes.toString(encoding as string) : bytes };
};

export const operations = { access, lstat: status('lstat'), readdir, readFile, stat: status('stat') };

export const constants = withOnly({ F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 }, 'fs.constants');

/** Makes one form of each operation. */
export function formsOf(make: (operation: Operation) => Callback, suffix = ''): Record<string, Callback> {
  const forms: Record<string, Callback> = {};
  for (const [name, operation] of Object.entries(operations)) {
    forms[name + suffix] = Object.defineProperty(make(operation), 'name', { value: name + suffix });
  }
  return forms;
}
