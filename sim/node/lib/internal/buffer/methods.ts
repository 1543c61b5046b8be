// Buffer's methods, apart from those that read and write numbers.
import { codedError, invalidArgType, invalidArgValue, outOfRange } from '../errors';
import { profile } from '../profile';
import { validateString } from '../validate';
import { bytesOf, checkedOffset, isUint8Array, validateBytes } from './bytes';
import { codecOf, encode, findCodec, hex, utf16le } from './codecs';

const native = binding('bytes');

export const inspectLimit = { bytes: 50 };

const clamp = (value: number, most: number): number => Math.min(Math.max(value, 0), most);

function copyPosition(value: unknown, name: string, absent: number, most?: number): number {
  if (value === undefined) return absent;
  const number = Math.floor(Number(value));
  const position = Number.isSafeInteger(number) || Number.isInteger(value) ? number : 0;
  if (position >= 0 && position <= (most ?? position)) return position;
  throw outOfRange(name, most === undefined ? '>= 0' : `>= 0 && <= ${most}`, position);
}

function needleOf(value: unknown, encoding: unknown): Uint8Array {
  if (typeof value === 'number') return Uint8Array.of(value);
  if (typeof value === 'string') return encode(value, codecOf(encoding));
  if (isUint8Array(value)) return value;
  throw invalidArgType('value', 'one of type number or string or an instance of Buffer or Uint8Array', value);
}

function search(bytes: Uint8Array, forwards: boolean, value: unknown, offset: unknown, encoding: unknown): number {
  if (typeof offset === 'string') [offset, encoding] = [undefined, offset];
  const needle = needleOf(value, encoding);
  let from = Math.trunc(Number(offset));
  if (Number.isNaN(from)) from = forwards ? 0 : bytes.length;
  if (from < 0) from += bytes.length;
  if (needle.length === 0) return clamp(from, bytes.length);
  if (from < 0 && !forwards) return -1;
  from = clamp(from, bytes.length);

  // UTF-16 text matches on whole code units only.
  const unit = typeof value !== 'number' && findCodec(encoding) === utf16le ? 2 : 1;
  let place = native.find(bytes, needle, from - (from % unit), forwards);
  while (place > 0 && place % unit) place = native.find(bytes, needle, place + (forwards ? 1 : -1), forwards);
  return place;
}

function patternOf(value: unknown, encoding: unknown): Uint8Array {
  if (ArrayBuffer.isView(value)) return bytesOf(value);
  if (typeof value !== 'string') return Uint8Array.of(value as number);
  const name = encoding === null || encoding === '' ? undefined : encoding;
  if (name !== undefined) validateString(name, 'encoding');
  const codec = codecOf(name);
  return value === '' ? Uint8Array.of(0) : encode(value, codec);
}

const fillWithByte = Uint8Array.prototype.fill;

function swap(bytes: Uint8Array, size: number): Uint8Array {
  if (bytes.length % size) {
    throw codedError(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${size * 8}-bits`);
  }
  for (let start = 0; start < bytes.length; start += size) {
    for (let low = start, high = start + size - 1; low < high; low++, high--) {
      [bytes[low], bytes[high]] = [bytes[high], bytes[low]];
    }
  }
  return bytes;
}

function describeOwnProperties(bytes: Uint8Array, options: object): string[] {
  const keys = native.namedKeys(bytes);
  if (keys.length === 0) return [];
  const properties: Record<PropertyKey, unknown> = {};
  for (const key of keys) properties[key] = Reflect.get(bytes, key);
  const { inspect } = require<typeof import('../inspect')>('../inspect');
  return [inspect(properties, { ...options, breakLength: Infinity, compact: true }).slice('{ '.length, -' }'.length)];
}

export const methods = {
  copy(this: Uint8Array, target: unknown, targetStart?: unknown, sourceStart?: unknown, sourceEnd?: unknown): number {
    if (!ArrayBuffer.isView(target)) validateBytes(target, 'target');
    const to = copyPosition(targetStart, 'targetStart', 0);
    const from = copyPosition(sourceStart, 'sourceStart', 0, this.length);
    const end = Math.min(copyPosition(sourceEnd, 'sourceEnd', this.length), this.length);
    const count = Math.min(end - from, target.byteLength - to);
    if (count <= 0) return 0;
    bytesOf(target).set(new Uint8Array(this.buffer, this.byteOffset + from, count), to);
    return count;
  },

  toString(this: Uint8Array, encoding?: unknown, start?: number, end?: number): string {
    const from = clamp(Math.trunc(start as number) || 0, this.length);
    const to = end === undefined ? this.length : clamp(Math.trunc(end) || 0, this.length);
    if (from >= to) return '';
    // The natives trust their arguments, and a program can call this on anything.
    validateBytes(this, 'buffer');
    return codecOf(encoding).read(this, from, to);
  },

  equals(this: Uint8Array, other: unknown): boolean {
    validateBytes(other, 'otherBuffer');
    return this.length === other.length && native.compare(bytesOf(this), other) === 0;
  },

  inspect(this: Uint8Array, _depth?: number, options?: object): string {
    const shown = Math.min(this.length, inspectLimit.bytes);
    const hidden = this.length - shown;
    let text = hex.read(this, 0, shown).replace(/..(?!$)/g, '$& ');
    if (hidden > 0)
      text += profile.bufferInspectCountsRest ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : ' ... ';
    const parts = [text, ...(options ? describeOwnProperties(this, options) : [])];
    return `<${this.constructor.name} ${parts.filter(Boolean).join(', ')}>`;
  },

  compare(this: Uint8Array, target: unknown, ...bounds: unknown[]): number {
    validateBytes(target, 'target');
    const part = (bytes: Uint8Array, name: string, start: unknown = 0, end: unknown = bytes.length) =>
      bytesOf(bytes).subarray(checkedOffset(start, `${name}Start`), checkedOffset(end, `${name}End`, bytes.length));
    const theirs = part(target, 'target', bounds[0], bounds[1]);
    return native.compare(part(this, 'source', bounds[2], bounds[3]), theirs);
  },

  indexOf(this: Uint8Array, value: unknown, offset?: unknown, encoding?: unknown): number {
    return search(bytesOf(this), true, value, offset, encoding);
  },

  lastIndexOf(this: Uint8Array, value: unknown, offset?: unknown, encoding?: unknown): number {
    return search(bytesOf(this), false, value, offset, encoding);
  },

  includes(this: Uint8Array, value: unknown, offset?: unknown, encoding?: unknown): boolean {
    return search(bytesOf(this), true, value, offset, encoding) !== -1;
  },

  fill<Self extends Uint8Array>(this: Self, value: unknown, offset?: unknown, end?: unknown, encoding?: unknown): Self {
    if (typeof value === 'string') {
      if (offset === undefined || typeof offset === 'string') [offset, encoding] = [undefined, offset];
      else if (typeof end === 'string') [end, encoding] = [undefined, end];
    }
    const pattern = patternOf(value, encoding);
    const from = offset === undefined ? 0 : checkedOffset(offset, 'offset');
    const to = offset === undefined || end === undefined ? this.length : checkedOffset(end, 'end', this.length);
    if (from >= to) return this;
    if (pattern.length === 0) throw invalidArgValue('value', value);
    if (pattern.length === 1) return fillWithByte.call(this, pattern[0], from, to) as Self;
    this.set(pattern.subarray(0, to - from), from);
    for (let done = pattern.length; from + done < to; done *= 2) {
      this.copyWithin(from + done, from, Math.min(from + done, to - done));
    }
    return this;
  },

  write(this: Uint8Array, text: unknown, offset?: unknown, length?: unknown, encoding?: unknown): number {
    if (offset === undefined) [offset, length, encoding] = [0, undefined, undefined];
    else if (typeof offset === 'string' && length === undefined) [offset, encoding] = [0, offset];
    else if (typeof length === 'string') [length, encoding] = [undefined, length];
    const from = checkedOffset(offset, 'offset', this.length);
    const room = length === undefined ? this.length : checkedOffset(length, 'length', this.length);
    const codec = codecOf(encoding || undefined);
    if (typeof text !== 'string') throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    validateBytes(this, 'buffer');
    return codec.write(text, this, from, Math.min(from + room, this.length));
  },

  toJSON(this: Uint8Array): { type: 'Buffer'; data: number[] } {
    return { type: 'Buffer', data: Array.from(this) };
  },

  /** Unlike a typed array's, it shares the memory. */
  slice<Self extends Uint8Array>(this: Self, start?: number, end?: number): Self {
    return this.subarray(start, end) as Self;
  },

  swap16(this: Uint8Array): Uint8Array {
    return swap(this, 2);
  },

  swap32(this: Uint8Array): Uint8Array {
    return swap(this, 4);
  },

  swap64(this: Uint8Array): Uint8Array {
    return swap(this, 8);
  },
};
