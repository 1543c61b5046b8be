// The Buffer class, and the ways to make one.
import { invalidArgType, invalidArgValue, outOfRange } from '../errors';
import { profile } from '../profile';
import { validateInteger, validateNumber } from '../validate';
import { charge, rates } from '../work';
import {
  bytesOf,
  checkedOffset,
  isAnyArrayBuffer,
  outOfBounds,
  typedArrayKind,
  untransferable,
  validateBytes,
} from './bytes';
import { codecOf, findCodec, utf8 } from './codecs';
import { methods } from './methods';
import { addNumberMethods } from './numbers';

export type Buffer = typeof methods & Uint8Array;

/** Shares its prototype with Buffer, whose own constructor is deprecated and takes other arguments. */
const Bytes = class extends Uint8Array {} as unknown as {
  new (source: number | ArrayBufferLike, offset?: number, length?: number): Buffer;
  prototype: Buffer;
};

let pool = new ArrayBuffer(0);
let poolUsed = 0;

/** Small buffers are slices of a shared one, which programs can see through `buffer` and `byteOffset`. */
function allocate(size: number): Buffer {
  charge(rates.buffer);
  if (!(size >= 1 && size < Buffer.poolSize >>> 1)) return new Bytes(size);
  if (poolUsed + size > pool.byteLength) {
    pool = new ArrayBuffer(Buffer.poolSize);
    poolUsed = 0;
    untransferable.add(pool);
  }
  const buffer = new Bytes(pool, poolUsed, size);
  poolUsed += Math.ceil(buffer.length / 8) * 8;
  return buffer;
}

function checkedSize(size: unknown): number {
  validateNumber(size, 'size');
  if (size >= 0 && size <= profile.bufferMaxLength) return size;
  if (profile.bufferSizeIsRangeChecked) throw outOfRange('size', `>= 0 && <= ${profile.bufferMaxLength}`, size);
  throw invalidArgValue('size', size, 'is invalid', RangeError);
}

function fromText(text: string, encoding: unknown): Buffer {
  const codec = encoding && typeof encoding === 'string' ? codecOf(encoding) : utf8;
  const buffer = allocate(codec.byteLength(text));
  const length = codec.write(text, buffer, 0, buffer.length);
  return length < buffer.length ? buffer.slice(0, length) : buffer;
}

function fromItems(items: ArrayLike<number>): Buffer {
  if (typeof items.length !== 'number' || items.length <= 0) return new Bytes(0);
  const buffer = allocate(items.length);
  buffer.set(items);
  return buffer;
}

function viewOn(memory: ArrayBufferLike, offset: unknown, length: unknown): Buffer {
  const start = Number(offset) || 0;
  if (start > memory.byteLength) throw outOfBounds('offset');
  const count = length === undefined ? length : Math.max(Number(length) || 0, 0);
  if (count && start + count > memory.byteLength) throw outOfBounds('length');
  return new Bytes(memory, start, count);
}

function fromObject(source: Record<PropertyKey, unknown>, encoding: unknown, length: unknown): Buffer | undefined {
  const unwrapped = source.valueOf?.();
  if (unwrapped !== source && unwrapped !== null && ['string', 'object'].includes(typeof unwrapped)) {
    return from(unwrapped, encoding, length);
  }
  if (source.length !== undefined || isAnyArrayBuffer(source.buffer)) return fromItems(source as never);
  if (source.type === 'Buffer' && Array.isArray(source.data)) return fromItems(source.data);
  const toPrimitive = source[Symbol.toPrimitive];
  const text: unknown = typeof toPrimitive === 'function' && toPrimitive.call(source, 'string');
  return typeof text === 'string' ? fromText(text, encoding) : undefined;
}

function from(source: unknown, encodingOrOffset?: unknown, length?: unknown): Buffer {
  if (typeof source === 'string') return fromText(source, encodingOrOffset);
  if (isAnyArrayBuffer(source)) return viewOn(source, encodingOrOffset, length);
  const buffer = typeof source === 'object' && source && fromObject(source as never, encodingOrOffset, length);
  if (buffer) return buffer;
  const expected = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  throw invalidArgType('first argument', expected, source);
}

const statics = {
  poolSize: profile.bufferPoolSize,
  from,

  copyBytesFrom(view: Uint8Array, offset: unknown = 0, length: unknown = Number.MAX_SAFE_INTEGER): Buffer {
    if (!typedArrayKind(view)) throw invalidArgType('view', 'an instance of TypedArray', view);
    validateInteger(offset, 'offset', 0);
    validateInteger(length, 'length', 0);
    return fromItems(bytesOf(view.subarray(offset, offset + length)));
  },

  of: (...items: number[]): Buffer => Object.assign(new Bytes(items.length), items),

  alloc(size: unknown, fill?: unknown, encoding?: unknown): Buffer {
    const buffer = new Bytes(checkedSize(size));
    charge(rates.buffer + Math.min(buffer.length, 2 ** 20) * rates.zeroedByte); // More is mapped, untouched.
    return fill === undefined || buffer.length === 0 ? buffer : buffer.fill(fill, 0, buffer.length, encoding);
  },

  // Both give zeros, since a run must not depend on what memory held before.
  allocUnsafe: (size: unknown): Buffer => allocate(checkedSize(size)),
  allocUnsafeSlow: (size: unknown): Buffer => new Bytes(checkedSize(size)),

  isBuffer: (value: unknown): value is Buffer => value instanceof Bytes,

  compare(first: unknown, second: unknown): number {
    validateBytes(first, 'buf1');
    validateBytes(second, 'buf2');
    return binding('bytes').compare(first, second);
  },

  isEncoding: (encoding: unknown): boolean => typeof encoding === 'string' && findCodec(encoding) !== undefined,

  concat(list: readonly Uint8Array[], totalLength?: unknown): Buffer {
    if (!Array.isArray(list as unknown)) throw invalidArgType('list', 'an instance of Array', list);
    if (list.length === 0) return new Bytes(0);
    const wanted = totalLength === undefined ? totalLength : checkedOffset(totalLength, 'length');
    let available = 0;
    for (let index = 0; index < list.length; index++) {
      validateBytes(list[index], `list[${index}]`);
      available += list[index].length;
    }
    const buffer = allocate(wanted ?? available);
    let filled = 0;
    for (const part of list) {
      const fitting = filled + part.length > buffer.length ? part.subarray(0, buffer.length - filled) : part;
      buffer.set(fitting, filled);
      filled += fitting.length;
    }
    return buffer;
  },

  byteLength(data: unknown, encoding?: unknown): number {
    if (typeof data === 'string') return (findCodec(encoding) ?? utf8).byteLength(data);
    if (ArrayBuffer.isView(data) || isAnyArrayBuffer(data)) return data.byteLength;
    throw invalidArgType('string', 'of type string or an instance of Buffer or ArrayBuffer', data);
  },
};

let hasWarned = false;

function construct(source: unknown, encodingOrOffset?: unknown, length?: unknown): Buffer {
  if (!hasWarned) {
    hasWarned = true;
    const warning =
      'Buffer() is deprecated due to security and usability issues. ' +
      'Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.';
    require<typeof import('../../process')>('../../process').default.emitWarning(
      warning,
      'DeprecationWarning',
      'DEP0005',
    );
  }
  if (typeof source !== 'number') return from(source, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw invalidArgType('string', 'of type string', source);
  return statics.alloc(source);
}

export const Buffer = Object.assign(construct, statics, { prototype: Bytes.prototype });
Object.setPrototypeOf(Buffer, Uint8Array);
Object.defineProperties(Buffer, {
  name: { value: 'Buffer' },
  [Symbol.species]: { value: Bytes, configurable: true },
});
if (!profile.hasBufferCopyBytesFrom) Reflect.deleteProperty(Buffer, 'copyBytesFrom');

addNumberMethods(Bytes.prototype);
Object.assign(Bytes.prototype, methods, {
  constructor: Buffer,
  toLocaleString: methods.toString,
  [Symbol.for('nodejs.util.inspect.custom')]: methods.inspect,
});
