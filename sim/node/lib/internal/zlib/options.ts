// Checks a zlib stream's options, and opens the codec that they describe.
import { bytesOf, isAnyArrayBuffer } from '../buffer/bytes';
import { codedError, invalidArgType, outOfRange } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import type { Options } from '../stream/types';
import { validateNumber } from '../validate';
import constants from './constants.json';

const native = binding('zlib');

export const isBrotli = (format: number): boolean => format >= constants.BROTLI_DECODE;

/** Undefined and NaN stand for the default. */
export function inRange(value: unknown, name: string, least: number, most: number, fallback: number): number {
  if (value === undefined || Number.isNaN(value)) return fallback;
  validateNumber(value, name);
  if (!Number.isFinite(value)) throw outOfRange(name, 'a finite number', value);
  if (value >= least && value <= most) return value;
  throw outOfRange(name, most === Infinity ? `>= ${least}` : `>= ${least} and <= ${most}`, value);
}

export const checkedLevel = (level: unknown, name: string): number =>
  inRange(level, name, constants.Z_MIN_LEVEL, constants.Z_MAX_LEVEL, constants.Z_DEFAULT_LEVEL);

export const checkedStrategy = (strategy: unknown, name: string): number =>
  inRange(strategy, name, constants.Z_DEFAULT_STRATEGY, constants.Z_FIXED, constants.Z_DEFAULT_STRATEGY);

function windowBitsOf(format: number, { windowBits }: Options): number {
  const { INFLATE, GUNZIP, UNZIP, GZIP, DEFLATERAW, Z_MIN_WINDOWBITS: least, Z_MAX_WINDOWBITS: most } = constants;
  // Zero has zlib take the size from the header.
  if ((windowBits ?? 0) === 0 && [INFLATE, GUNZIP, UNZIP].includes(format)) return 0;
  if (windowBits === least && format === DEFLATERAW) return least + 1;
  return inRange(windowBits, 'options.windowBits', format === GZIP ? least + 1 : least, most, most);
}

function openZlib(format: number, options: Options): CodecHandle | undefined {
  const { Z_MIN_MEMLEVEL, Z_MAX_MEMLEVEL, Z_DEFAULT_MEMLEVEL } = constants;
  const windowBits = windowBitsOf(format, options);
  const level = checkedLevel(options.level, 'options.level');
  const memLevel = inRange(options.memLevel, 'options.memLevel', Z_MIN_MEMLEVEL, Z_MAX_MEMLEVEL, Z_DEFAULT_MEMLEVEL);
  const strategy = checkedStrategy(options.strategy, 'options.strategy');
  const { dictionary = new Uint8Array(0) } = options;
  if (!ArrayBuffer.isView(dictionary) && !isAnyArrayBuffer(dictionary)) {
    throw invalidArgType(
      'options.dictionary',
      'an instance of Buffer, TypedArray, DataView, or ArrayBuffer',
      dictionary,
    );
  }
  return native.openZlib(format, windowBits | 0, level | 0, memLevel | 0, strategy | 0, bytesOf(dictionary));
}

function openBrotli(format: number, { params, dictionary }: Options): CodecHandle | undefined {
  if (dictionary !== undefined) refuse('a brotli dictionary');
  const unset = -1;
  const parameters = new Int32Array(constants.BROTLI_PARAM_NDIRECT + 1).fill(unset);
  for (const [key, value] of Object.entries(params ?? {})) {
    if (parameters[Number(key)] !== unset) {
      throw codedError(RangeError, 'ERR_BROTLI_INVALID_PARAM', `${key} is not a valid Brotli parameter`);
    }
    if (typeof value !== 'boolean') validateNumber(value, 'options.params[key]');
    parameters[Number(key)] = Number(value);
  }
  return native.openBrotli(format, parameters);
}

export function openCodec(format: number, options: Options): CodecHandle {
  const handle = (isBrotli(format) ? openBrotli : openZlib)(format, options);
  if (handle) return handle;
  throw codedError(Error, 'ERR_ZLIB_INITIALIZATION_FAILED', 'Initialization failed');
}

export interface Settings {
  chunkSize: number;
  /** The kinds of flush: for an ordinary write, for the last one, and for `flush()`. */
  flush: number;
  finishFlush: number;
  fullFlush: number;
  maxOutputLength: number;
  rejectsGarbage: boolean;
}

export function settingsOf(format: number, options: Options): Settings {
  const [finish, fullFlush, last] = isBrotli(format)
    ? [constants.BROTLI_OPERATION_FINISH, constants.BROTLI_OPERATION_FLUSH, constants.BROTLI_OPERATION_EMIT_METADATA]
    : [constants.Z_FINISH, constants.Z_FULL_FLUSH, constants.Z_BLOCK];
  const longest = profile.bufferMaxLength;
  const rejectsGarbage = options.rejectGarbageAfterEnd === true;
  if (rejectsGarbage && profile.zlibRejectsGarbageEverywhere) refuse("zlib's rejectGarbageAfterEnd option");
  return {
    chunkSize: inRange(
      options.chunkSize,
      'options.chunkSize',
      constants.Z_MIN_CHUNK,
      Infinity,
      constants.Z_DEFAULT_CHUNK,
    ),
    flush: inRange(options.flush, 'options.flush', 0, last, 0) | 0,
    finishFlush: inRange(options.finishFlush, 'options.finishFlush', 0, last, finish) | 0,
    fullFlush,
    maxOutputLength: inRange(
      profile.zlibLimitsOutput ? options.maxOutputLength : undefined,
      'options.maxOutputLength',
      1,
      longest,
      longest,
    ),
    rejectsGarbage: rejectsGarbage && profile.zlibMayRejectGarbage,
  };
}
