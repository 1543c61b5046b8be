import { AbortError, codedError } from '../errors';
import { release } from './release';

export type FileError = Error & { code?: string };

export interface Signal {
  aborted: boolean;
  reason?: unknown;
}

export const errno = { ENOENT: 2, EEXIST: 17, ENOTDIR: 20, EISDIR: 21, EINVAL: 22, ESPIPE: 29 };

const fromSystem = new WeakSet<object>();

/** @param number negative, as libuv gives it */
export function systemError(number: number, syscall: string, path?: string, dest?: string): FileError {
  const [code, text] = binding('fs').describeError(number);
  const where = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const error = new Error(`${code}: ${text}, ${syscall}${where}`);
  fromSystem.add(error);
  const paths = { ...(path !== undefined && { path }), ...(dest !== undefined && { dest }) };
  return Object.assign(error, { errno: number, code, syscall }, paths);
}

/** For real, a callback's error is made outside JavaScript. */
export function withoutFrames(error: unknown): unknown {
  if (fromSystem.has(error as Error)) (error as Error).stack = String(error);
  return error;
}

export const hasCode = (error: unknown, ...codes: string[]): boolean => codes.includes(Object(error).code);

const summaries = {
  EISDIR: 'Path is a directory',
  CP_EINVAL: 'Invalid src or dest',
  CP_EEXIST: 'Target already exists',
  CP_DIR_TO_NON_DIR: 'Cannot overwrite non-directory with directory',
  CP_NON_DIR_TO_DIR: 'Cannot overwrite directory with non-directory',
  CP_SYMLINK_TO_SUBDIRECTORY: 'Cannot overwrite symlink in subdirectory of self',
  CP_FIFO_PIPE: 'Cannot copy a FIFO pipe',
  CP_SOCKET: 'Cannot copy a socket file',
};

/** What `rm` and `cp` find wrong by themselves. */
export function treeError(
  kind: keyof typeof summaries,
  code: keyof typeof errno,
  syscall: string,
  path: string,
  message: string,
): FileError {
  const text = `${summaries[kind]}: ${syscall} returned ${code} (${message}) ${path}`;
  const error = codedError(Error, `ERR_FS_${kind}`, text);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  const info = { code, message, path, syscall, errno: errno[code] };
  return Object.assign(error, { info, errno: errno[code], syscall, path });
}

export function checkSignal(signal?: Signal): void {
  if (signal) binding('loop').noteChange(); // It makes the next step hang on what the program has done.
  if (release.takesSignals && signal?.aborted) throw new AbortError({ cause: signal.reason });
}
