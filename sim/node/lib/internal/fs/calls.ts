// The system calls, as steps that throw Node's errors.

import { errno, systemError } from './errors';
import { release } from './release';
import { plusTurns, request, type Steps, turns } from './steps';
import { describeNext } from '../tracing';

const native = binding('fs');

type Arguments<Name extends keyof FileCalls> = Parameters<FileCalls[Name]> extends [unknown, ...infer Rest] ? Rest : [];
type Result<Name extends keyof FileCalls> = ReturnType<FileCalls[Name]>;
type Success<Name extends keyof FileCalls> = Name extends 'open' | 'read' | 'write'
  ? number
  : Exclude<Result<Name>, number>;

/** The calls whose promises are not wrapped as the others' are. */
const ownTurns: Partial<Record<keyof FileCalls, number>> = { close: 5, readWhole: 1, writeWhole: 1, copyDirectory: 1 };

const looks = new Set(['access', 'close', 'idle', 'list', 'read', 'readLink', 'readWhole', 'realPath', 'status']);
const onlyLooks = (name: string, args: unknown[]): boolean => looks.has(name) || (name === 'open' && args[1] === 0);

/** @param blame the call and the paths that an error names */
export function* call<Name extends keyof FileCalls>(
  blame: [syscall: string, path?: string, dest?: string],
  name: Name,
  ...args: Arguments<Name>
): Steps<Success<Name>> {
  if (!onlyLooks(name, args)) binding('loop').noteChange();
  const result = yield request((slot) => {
    if (slot !== undefined) describeNext?.(blame[0]);
    return (native[name] as Callback)(slot, ...args);
  });
  const failed = typeof result === 'number' && result < 0;
  yield turns(ownTurns[name] ?? (failed ? release.turnsToReject : release.turnsToResolve));
  if (failed) throw systemError(result, ...blame);
  return result as Success<Name>;
}

/** For a call whose success says nothing. */
export function* perform<Name extends keyof FileCalls>(...args: Parameters<typeof call<Name>>): Steps {
  yield* call<Name>(...args);
}

const pathOf = (file: number | string): string | undefined => (typeof file === 'string' ? file : undefined);

/** `stat`, `fstat` or `lstat`, and so for their like. */
export const blameFor = (syscall: string, ...[file, follow]: FileTarget): [string, string?] => [
  (typeof file === 'number' ? 'f' : follow ? '' : 'l') + syscall,
  pathOf(file),
];

/** The descriptors that lead to stdout or stderr, whose output the run must see. */
const outputs = new Map<number, 1 | 2>([
  [1, 1],
  [2, 2],
]);
const standardPaths = new Map([
  ['/dev/stdin', 0],
  ['/dev/stdout', 1],
  ['/dev/stderr', 2],
]);

export const isOutputPath = (path: string): boolean => Boolean(standardPaths.get(path));

/** A virtual stdin is empty. */
export function backingPath(path: string): string {
  const standard = standardPaths.get(path);
  return standard === undefined || (standard === 0 && binding('process').hasRealIo()) ? path : '/dev/null';
}

export function* open(path: string, flags: number, mode = 0o666): Steps<number> {
  const fd = yield* call(['open', path], 'open', backingPath(path), flags, mode);
  if (isOutputPath(path)) outputs.set(fd, standardPaths.get(path) as 1 | 2);
  return fd;
}

/** For an operation that opens its own file. */
export const openFor = (path: string, flags: number, mode?: number): Steps<number> =>
  plusTurns(open(path, flags, mode), 1);

export function* close(fd: number): Steps {
  outputs.delete(fd);
  yield* call(['close'], 'close', fd);
}

export function* closingAfter<Result>(fd: number, steps: Steps<Result>): Steps<Result> {
  try {
    return yield* steps;
  } finally {
    yield* close(fd);
    yield turns(4);
  }
}

export const read = (fd: number, bytes: ArrayBufferView, position = -1): Steps<number> =>
  call(['read'], 'read', fd, bytes, position);

export function* write(fd: number, bytes: ArrayBufferView, position = -1): Steps<number> {
  const output = outputs.get(fd);
  if (!output) return yield* call(['write'], 'write', fd, bytes, position);
  if (position >= 0) {
    yield* idle();
    throw systemError(-errno.ESPIPE, 'write');
  }
  binding('loop').noteChange();
  const print = (slot?: number) =>
    slot === undefined ? binding('process').print(output, bytes) : native.print(slot, output, bytes);
  return (yield request(print)) as number;
}

export const status = (file: number | string, follow = true): Steps<number[]> =>
  call(blameFor('stat', file, follow), 'status', file, follow);

export const setMode = (file: number | string, mode: number): Steps =>
  perform(blameFor('chmod', file, true), 'setMode', file, true, mode);

export const setTimes = (file: number | string, follow: boolean, accessed: number, modified: number): Steps =>
  perform(blameFor('utime', file, follow), 'setTimes', file, follow, accessed, modified);

export const truncate = (fd: number, size: number): Steps => perform(['ftruncate'], 'truncate', fd, size);
export const sync = (fd: number, syscall = 'fsync'): Steps => perform([syscall], 'sync', fd);
export const mkdir = (path: string, mode: number): Steps => perform(['mkdir', path], 'makeDirectory', path, mode);
export const rmdir = (path: string): Steps => perform(['rmdir', path], 'removeDirectory', path);
export const unlink = (path: string): Steps => perform(['unlink', path], 'unlink', path);
export const list = (path: string, syscall = 'scandir'): Steps<FileEntry[]> => call([syscall, path], 'list', path);
export const readLink = (path: string): Steps<string> => call(['readlink', path], 'readLink', path);
export const symlink = (target: string, path: string): Steps =>
  perform(['symlink', target, path], 'symlink', target, path);
export const copy = (from: string, to: string, flags: number): Steps =>
  perform(['copyfile', from, to], 'copy', from, to, flags);
export const idle = (): Steps => perform([''], 'idle');

/** Whether the path leads to a directory now, whatever the form of the operation. */
export const leadsToDirectory = (path: string): boolean => binding('files').kind(path) === 'directory';
