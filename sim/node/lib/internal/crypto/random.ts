// Random bytes and what is made of them. A virtual run draws them from its seed.
import { bytesOf, typedArrayKind } from '../buffer/bytes';
import type { Buffer } from '../buffer/class';
import { decode, hex } from '../buffer/codecs';
import { invalidArgType, outOfRange } from '../errors';
import { jobSlot } from '../pool';
import { profile } from '../profile';
import { nextTick } from '../ticks';
import { validateBoolean, validateCallback, validateNumber, validateObject } from '../validate';
import { domException } from '../web_class';
import { isBinary, maxInt32, toBuffer } from './data';

const native = binding('cryptoJobs');
let draws = 0;

function fillNow(bytes: Uint8Array): void {
  if (bytes.length > 0) bytes.set(new Uint8Array(native.random(undefined, bytes.length, draws++) as ArrayBuffer));
}

function fillOnPool(bytes: Uint8Array, done: () => void): void {
  if (bytes.length === 0 && profile.emptyRandomFillIsSync) return done();
  const slot = jobSlot((random: ArrayBuffer) => {
    if (bytes.length > 0) bytes.set(new Uint8Array(random)); // The program may have detached it.
    done();
  });
  native.random(slot, bytes.length, draws++);
}

function byteCount(count: unknown, name: string, unit: number, most: number): number {
  validateNumber(count, name);
  if (!(count >= 0 && count * unit <= most)) throw outOfRange(name, `>= 0 && <= ${most}`, count * unit);
  return Math.floor(count * unit);
}

function validateTarget(target: unknown): asserts target is ArrayBufferLike | ArrayBufferView {
  if (!isBinary(target)) throw invalidArgType('buf', 'an instance of ArrayBuffer or ArrayBufferView', target);
}

/** `offset` and `size` count the target's elements. */
function partOf(target: ArrayBufferLike | ArrayBufferView, offset: unknown, size: unknown): Uint8Array {
  const unit = (target as Uint8Array).BYTES_PER_ELEMENT || 1;
  const bytes = bytesOf(target);
  const start = byteCount(offset, 'offset', unit, Math.min(bytes.length, maxInt32));
  const end = size === undefined ? bytes.length : start + byteCount(size, 'size', unit, maxInt32);
  if (end > bytes.length) throw outOfRange('size + offset', `<= ${bytes.length}`, end);
  return bytes.subarray(start, end);
}

export function randomBytes(size: unknown, callback?: unknown): Buffer | undefined {
  const buffer = toBuffer(new ArrayBuffer(byteCount(size, 'size', 1, maxInt32)));
  if (callback === undefined) return randomFillSync(buffer);
  validateCallback(callback);
  fillOnPool(buffer, () => callback(null, buffer));
}

export function randomFillSync<Target>(target: Target, offset: unknown = 0, size?: unknown): Target {
  validateTarget(target);
  fillNow(partOf(target, offset, size));
  return target;
}

export function randomFill(target: unknown, offset: unknown, size: unknown, callback: unknown): void {
  validateTarget(target);
  if (typeof offset === 'function') return randomFill(target, 0, undefined, offset);
  if (typeof size === 'function') return randomFill(target, offset, undefined, size);
  validateCallback(callback);
  fillOnPool(partOf(target, offset, size), () => callback(null, target));
}

/** Bytes that are drawn in bulk, and handed out in pieces of one size. */
class Stock {
  readonly #bytes: Uint8Array;
  #used: number;

  constructor(
    readonly pieceSize: number,
    pieces: number,
  ) {
    this.#bytes = new Uint8Array(pieceSize * pieces);
    this.#used = this.#bytes.length;
  }

  get isEmpty(): boolean {
    return this.#used === this.#bytes.length;
  }

  take(): Uint8Array {
    if (this.isEmpty) {
      fillNow(this.#bytes);
      this.#used = 0;
    }
    return this.#bytes.subarray(this.#used, (this.#used += this.pieceSize));
  }

  refill(done: () => void): void {
    fillOnPool(this.#bytes, () => {
      this.#used = 0;
      done();
    });
  }
}

// The size is Node's, and decides an order: `randomInt` calls back on a tick while the stock lasts, and else needs the pool.
const integers = new Stock(6, 1024);
const widestRange = 2 ** 48 - 1;
const awaitingStock: (() => void)[] = [];

/** Undefined if the draw has to be thrown away, as it would favour the low numbers. */
function drawBelow(range: number): number | undefined {
  const drawn = integers.take().reduce((sum, byte) => sum * 256 + byte, 0);
  return drawn < widestRange - (widestRange % range) ? drawn % range : undefined;
}

function drawLater(least: number, range: number, callback: Callback): void {
  while (!integers.isEmpty) {
    const drawn = drawBelow(range);
    if (drawn !== undefined) return nextTick(callback, undefined, least + drawn);
  }
  if (awaitingStock.push(() => drawLater(least, range, callback)) > 1) return;
  integers.refill(() => awaitingStock.splice(0).forEach((retry) => retry()));
}

function validateSafe(value: unknown, name: string): asserts value is number {
  if (!Number.isSafeInteger(value)) throw invalidArgType(name, 'a safe integer', value);
}

export function randomInt(...args: unknown[]): number | void {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) validateCallback(callback);
  validateSafe(min, 'min');
  validateSafe(max, 'max');
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  const range = max - min;
  if (range > widestRange) throw outOfRange(hasMin ? 'max - min' : 'max', `<= ${widestRange}`, range);
  if (callback) return drawLater(min, range, callback as Callback);
  for (;;) {
    const drawn = drawBelow(range);
    if (drawn !== undefined) return min + drawn;
  }
}

const uuids = new Stock(16, 128);

/** Version 4 of RFC 9562. */
export function randomUUID(options: unknown = {}): string {
  validateObject(options, 'options');
  const { disableEntropyCache = false } = options;
  validateBoolean(disableEntropyCache, 'options.disableEntropyCache');
  const bytes = uuids.take();
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  return decode(bytes, hex).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function getRandomValues(array: unknown): unknown {
  if (!/Int|Uint/.test(typedArrayKind(array) ?? ''))
    throw domException('The data argument must be an integer-type TypedArray', 'TypeMismatchError');
  if ((array as Uint8Array).byteLength > 65536)
    throw domException('The requested length exceeds 65,536 bytes', 'QuotaExceededError');
  return randomFillSync(array);
}
