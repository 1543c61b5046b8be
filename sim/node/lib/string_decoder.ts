// Decodes text that arrives in pieces, holding back the bytes of a character until it is whole.
import { bytesOf } from './internal/buffer/bytes';
import { Buffer } from './internal/buffer/class';
import { codecOf, decode } from './internal/buffer/codecs';
import { invalidArgType, invalidThis } from './internal/errors';

/** How many bytes at the end belong to an unfinished character, and how many that character takes. */
type Tail = (bytes: Uint8Array, heldBefore: number) => [held: number, total: number];

const utf8Tail: Tail = (bytes) => {
  for (let held = 1; held <= Math.min(3, bytes.length); held++) {
    const leadingOnes = Math.clz32(~(bytes[bytes.length - held] << 24));
    if (leadingOnes !== 1) return leadingOnes > held && leadingOnes <= 4 ? [held, leadingOnes] : [0, 0];
  }
  return [0, 0];
};

const utf16Tail: Tail = (bytes, heldBefore) => {
  // Node lets half a pair through if that half was itself split, or an odd byte follows it in the same chunk.
  if (bytes.length % 2 === 1) return bytes.length === 3 && heldBefore > 1 ? [3, 4] : [1, 2];
  const endsInHighSurrogate = (bytes[bytes.length - 1] & 0xfc) === 0xd8;
  return endsInHighSurrogate && !(bytes.length === 2 && heldBefore === 1) ? [2, 4] : [0, 0];
};

const base64Tail: Tail = ({ length }) => [length % 3, length % 3 && 3];

const tails: Record<string, Tail | undefined> = {
  utf8: utf8Tail,
  utf16le: utf16Tail,
  base64: base64Tail,
  base64url: base64Tail,
};

export function normalizeEncoding(encoding: unknown): string {
  const name = `${encoding || 'utf8'}`.toLowerCase().replace('-', '');
  codecOf(encoding || undefined);
  return name === 'ucs2' ? 'utf16le' : name === 'binary' ? 'latin1' : name;
}

const unfinished = Symbol('kNativeDecoder');
const nothing = { bytes: new Uint8Array(0), total: 0 };

export interface StringDecoder {
  encoding: string;
  [unfinished]: { bytes: Uint8Array; total: number };
  write(data: unknown): string;
  end(data?: unknown): string;
}

// Not a class, because packages call it on objects of their own.
export const StringDecoder = function StringDecoder(this: StringDecoder, encoding?: unknown) {
  this.encoding = normalizeEncoding(encoding);
  this[unfinished] = nothing;
} as unknown as { new (encoding?: unknown): StringDecoder; prototype: StringDecoder };

const members: ThisType<StringDecoder> = {
  write(data: unknown): string {
    if (typeof data === 'string') return data;
    if (!ArrayBuffer.isView(data)) throw invalidArgType('buf', 'an instance of Buffer, TypedArray, or DataView', data);
    if (!this[unfinished]) throw invalidThis('StringDecoder');
    const before = this[unfinished].bytes;
    const bytes = before.length > 0 ? Buffer.concat([before, bytesOf(data)]) : bytesOf(data);
    const [held, total] = tails[this.encoding]?.(bytes, before.length) ?? [0, 0];
    const whole = bytes.length - held;
    this[unfinished] = held > 0 ? { bytes: new Uint8Array(bytes.subarray(whole)), total } : nothing;
    return codecOf(this.encoding).read(bytes, 0, whole);
  },

  end(data?: unknown): string {
    const text = data === undefined ? '' : this.write(data);
    const { bytes } = this[unfinished];
    this[unfinished] = nothing;
    return bytes.length > 0 ? text + decode(bytes, codecOf(this.encoding)) : text;
  },

  text(data: Uint8Array, offset: number): string {
    this[unfinished] = nothing;
    return this.write(data.slice(offset));
  },

  get lastChar() {
    return Buffer.concat([this[unfinished].bytes], 4);
  },
  get lastNeed() {
    return this[unfinished].total - this[unfinished].bytes.length;
  },
  get lastTotal() {
    return this[unfinished].total;
  },
};
Object.defineProperties(StringDecoder.prototype, Object.getOwnPropertyDescriptors(members));

export default { StringDecoder };
