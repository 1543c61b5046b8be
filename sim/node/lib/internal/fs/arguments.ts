// Checks of the arguments that many file operations share.

import { Buffer } from '../buffer/class';
import { codedError, invalidArgType, invalidArgValue, outOfRange } from '../errors';
import { validateAbortSignal, validateBoolean, validateInteger } from '../validate';
import { constants } from './constants';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each is checked where it is used
export type Options = Record<string, any>;

export const paths = () => require<typeof import('../../path')>('../../path').default;

const isUrl = (path: unknown): boolean => typeof path === 'object' && path !== null && 'href' in path;

/** A string or bytes, as the program gave it, or else the path of a URL. */
export const withoutUrl = (path: unknown): unknown =>
  isUrl(path) ? require<typeof import('../../url')>('../../url').default.fileURLToPath(path) : path;

export function toPath(given: unknown, name = 'path'): string {
  const path = withoutUrl(given);
  if (typeof path !== 'string' && !(path instanceof Uint8Array)) {
    throw invalidArgType(name, 'of type string or an instance of Buffer or URL', path);
  }
  const text = typeof path === 'string' ? path : Buffer.from(path).toString();
  if (text.includes('\0')) throw invalidArgValue(name, path, 'must be a string, Uint8Array, or URL without null bytes');
  return text;
}

export const largestInt32 = 2 ** 31 - 1;
export const largestUint32 = 2 ** 32 - 1;

export function toFd(fd: unknown): number {
  validateInteger(fd, 'fd', 0, largestInt32);
  return fd;
}

export const toFile = (file: unknown): number | string =>
  typeof file === 'number' && file === (file | 0) && file >= 0 ? file : toPath(file);

export function toMode(given: unknown, fallback?: number, name = 'mode'): number {
  let mode = given ?? fallback;
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode))
      throw invalidArgValue(name, mode, 'must be a 32-bit unsigned integer or an octal string');
    mode = parseInt(mode, 8);
  }
  validateInteger(mode, name, 0, largestUint32);
  return mode & 0o7777;
}

/** The three bits of `access` and `copyFile`. */
export function toModeBits(mode: unknown): number {
  if (mode === undefined || mode === null) return 0;
  if (typeof mode !== 'number')
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (mode > -1 && mode < 8) return mode | 0;
  throw codedError(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
}

export function toFlags(flags: unknown): number {
  if (typeof flags === 'number') {
    validateInteger(flags, 'flags', -largestInt32 - 1, largestInt32);
    return flags;
  }
  const text = flags ?? 'r';
  if (typeof text !== 'string' || !/^([rwa]|[ra]s|s[ra]|[wa]x|x[wa])\+?$/.test(text))
    throw invalidArgValue('flags', flags);
  const { O_APPEND, O_CREAT, O_EXCL, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = constants;
  const bitsOf = (letter: string, bits: number) => (text.includes(letter) ? bits : 0);
  const access = bitsOf('+', O_RDWR) || (text.includes('r') ? 0 : O_WRONLY);
  return (
    access |
    bitsOf('w', O_CREAT | O_TRUNC) |
    bitsOf('a', O_CREAT | O_APPEND) |
    bitsOf('x', O_EXCL) |
    bitsOf('s', O_SYNC)
  );
}

/** A string stands for the encoding. */
export function toOptions(given: unknown): Options {
  if (given === undefined || given === null || typeof given === 'function') return {};
  if (typeof given !== 'string' && typeof given !== 'object') {
    throw invalidArgType('options', 'one of type string or object', given);
  }
  const options: Options = typeof given === 'string' ? { encoding: given } : given;
  const { encoding, signal } = options;
  if (encoding && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
    throw invalidArgValue('encoding', encoding, 'is invalid encoding');
  }
  validateAbortSignal(signal, 'options.signal');
  return options;
}

export function switchOf(options: Options | undefined, name: string, fallback = false): boolean {
  const value = options?.[name] === undefined ? fallback : options[name];
  validateBoolean(value, `options.${name}`);
  return value;
}

export function toSeconds(time: unknown, name = 'time'): number {
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time);
  if (typeof time === 'number' && Number.isFinite(time)) return time < 0 ? Date.now() / 1000 : time;
  if (time instanceof Date) return time.getTime() / 1000;
  throw invalidArgType(name, 'an instance of Date or an Time in seconds', time);
}

export function toSize(length: unknown): number {
  validateInteger(length, 'len');
  return Math.max(length, 0);
}

export const bytesOf = (view: ArrayBufferView, start = 0, length = view.byteLength - start): Uint8Array =>
  new Uint8Array(view.buffer, view.byteOffset + start, length);

/** The part of a buffer that a read or write names. */
export function partOf(view: ArrayBufferView, start: number, length: number): Uint8Array {
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (start + length > view.byteLength) throw outOfRange('length', `<= ${view.byteLength - start}`, length);
  return bytesOf(view, start, length);
}

export function toBytes(data: unknown, encoding: unknown, name: string): Uint8Array {
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  if (typeof data === 'string') return Buffer.from(data, (encoding as string) || 'utf8');
  throw invalidArgType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
}

/** A name or path, as the options ask for it. */
export function encoded(text: string, { encoding }: Options): string | Buffer {
  if (!encoding || encoding === 'utf8') return text;
  return encoding === 'buffer' ? Buffer.from(text) : Buffer.from(text).toString(encoding);
}
