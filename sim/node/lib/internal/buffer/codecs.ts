// Buffer's encodings: text to bytes and back.
import { codedError } from '../errors';
import { profile } from '../profile';
import { charge, rates } from '../work';

const native = binding('bytes');

export const maxStringLength = 0x1fffffe8;

export interface Codec {
  /** The most bytes that the text can take; exact for well-formed text. */
  byteLength(text: string): number;
  /** Writes as many whole characters as fit, and returns the number of bytes. */
  write(text: string, bytes: Uint8Array, start: number, end: number): number;
  read(bytes: Uint8Array, start: number, end: number): string;
}

function reader(read: typeof native.readUtf8): Codec['read'] {
  return (bytes, start, end) => {
    const text = read(bytes, start, end);
    if (text !== undefined) return text;
    const message = `Cannot create a string longer than 0x${maxStringLength.toString(16)} characters`;
    throw codedError(Error, 'ERR_STRING_TOO_LONG', message);
  };
}

export const utf8: Codec = { byteLength: native.utf8Length, write: native.writeUtf8, read: reader(native.readUtf8) };

export const latin1: Codec = {
  byteLength: (text) => text.length,
  write(text, bytes, start, end) {
    const count = Math.min(text.length, end - start);
    for (let index = 0; index < count; index++) bytes[start + index] = text.charCodeAt(index);
    return count;
  },
  read: reader(native.readLatin1),
};

const ascii: Codec = {
  ...latin1,
  read(bytes, start, end) {
    const sevenBit = bytes.subarray(start, end).map((byte) => byte & 0x7f);
    return latin1.read(sevenBit, 0, sevenBit.length);
  },
};

export const utf16le: Codec = {
  byteLength: (text) => text.length * 2,
  write(text, bytes, start, end) {
    const count = Math.min(text.length, Math.floor((end - start) / 2));
    for (let index = 0; index < count; index++) {
      bytes[start + 2 * index] = text.charCodeAt(index);
      bytes[start + 2 * index + 1] = text.charCodeAt(index) >> 8;
    }
    return count * 2;
  },
  read: reader(native.readUtf16),
};

export const hex: Codec = {
  byteLength: (text) => text.length >>> 1,
  write: native.writeHex,
  read: reader(native.readHex),
};

export const base64: Codec = {
  byteLength: (text) => Math.floor(((text.length - (text.endsWith('==') ? 2 : Number(text.endsWith('=')))) * 3) / 4),
  write: native.writeBase64,
  read: reader(native.readBase64),
};

const base64url: Codec = { ...base64, read: reader(native.readBase64url) };

const codecs = new Map<string, Codec>([
  ['utf8', utf8],
  ['utf-8', utf8],
  ['utf16le', utf16le],
  ['utf-16le', utf16le],
  ['ucs2', utf16le],
  ['ucs-2', utf16le],
  ['latin1', latin1],
  ['binary', latin1],
  ['ascii', ascii],
  ['hex', hex],
  ['base64', base64],
]);
if (profile.hasBase64url) codecs.set('base64url', base64url);

export const findCodec = (encoding: unknown): Codec | undefined => codecs.get(`${encoding}`.toLowerCase());

export function codecOf(encoding: unknown): Codec {
  const codec = encoding === undefined ? utf8 : findCodec(encoding);
  if (codec) return codec;
  throw codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
}

/** A plain array that owns its memory. */
export function encode(text: string, codec: Codec): Uint8Array {
  charge(rates.buffer);
  const bytes = new Uint8Array(codec.byteLength(text));
  const length = codec.write(text, bytes, 0, bytes.length);
  return length < bytes.length ? bytes.slice(0, length) : bytes;
}

export const decode = (bytes: Uint8Array, codec: Codec): string => codec.read(bytes, 0, bytes.length);

/** Decoding replaces what is ill-formed, so only well-formed bytes come back unchanged. */
