// Buffer's encodings: text to bytes and back.
import { codedError } from '../errors';
import { profile } from '../profile';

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

const hexDigits = '0123456789abcdef';

function hexValue(code: number): number {
  const [digit, letter] = [(code & 0xff) - 0x30, ((code & 0xff) | 0x20) - 0x61];
  return digit >= 0 && digit < 10 ? digit : letter >= 0 && letter < 6 ? letter + 10 : NaN;
}

export const hex: Codec = {
  byteLength: (text) => text.length >>> 1,
  write(text, bytes, start, end) {
    const most = Math.min(text.length >>> 1, end - start);
    for (let index = 0; index < most; index++) {
      const byte = hexValue(text.charCodeAt(2 * index)) * 16 + hexValue(text.charCodeAt(2 * index + 1));
      if (Number.isNaN(byte)) return index;
      bytes[start + index] = byte;
    }
    return most;
  },
  read(bytes, start, end) {
    const digits = new Uint8Array((end - start) * 2);
    for (let index = 0; index < digits.length; index++) {
      const byte = bytes[start + (index >>> 1)];
      digits[index] = hexDigits.charCodeAt(index & 1 ? byte & 15 : byte >> 4);
    }
    return latin1.read(digits, 0, digits.length);
  },
};

const loadBase64 = () => require<typeof import('base64-js')>('base64-js');

export const base64: Codec = {
  byteLength: (text) => Math.floor(((text.length - (text.endsWith('==') ? 2 : Number(text.endsWith('=')))) * 3) / 4),
  write(text, bytes, start, end) {
    // Node reads the low byte of each character, takes both alphabets, skips anything else, and stops at padding.
    const narrow = text.replace(/[\u0100-\uffff]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) & 0xff));
    let digits = narrow.split('=', 1)[0].replace(/[^A-Za-z0-9+/_-]/g, '');
    if (digits.length % 4 === 1) digits = digits.slice(0, -1);
    const padded = digits.padEnd(Math.ceil(digits.length / 4) * 4, '=');
    const decoded = loadBase64()
      .toByteArray(padded)
      .subarray(0, end - start);
    bytes.set(decoded, start);
    return decoded.length;
  },
  read: (bytes, start, end) => loadBase64().fromByteArray(bytes.subarray(start, end)),
};

const base64url: Codec = {
  ...base64,
  read: (bytes, start, end) => base64.read(bytes, start, end).replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, ''),
};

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
  const bytes = new Uint8Array(codec.byteLength(text));
  const length = codec.write(text, bytes, 0, bytes.length);
  return length < bytes.length ? bytes.slice(0, length) : bytes;
}

export const decode = (bytes: Uint8Array, codec: Codec): string => codec.read(bytes, 0, bytes.length);

/** Decoding replaces what is ill-formed, so only well-formed bytes come back unchanged. */
