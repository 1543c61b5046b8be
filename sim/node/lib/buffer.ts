import { bytesOf, isAnyArrayBuffer, typedArrayKind } from './internal/buffer/bytes';
import { Buffer } from './internal/buffer/class';
import { base64, decode, encode, latin1, maxStringLength } from './internal/buffer/codecs';
import { inspectLimit } from './internal/buffer/methods';
import { isWellFormedUtf8 } from './internal/decoder';
import { invalidArgType, missingArgs, outOfRange } from './internal/errors';
import { profile } from './internal/profile';
import { validateNumber } from './internal/validate';

export { Buffer } from './internal/buffer/class';

const invalidCharacter = (message = 'Invalid character'): Error =>
  require<typeof import('./internal/web_class')>('./internal/web_class').domException(message, 'InvalidCharacterError');

function btoa(...args: unknown[]): string {
  if (args.length === 0) throw missingArgs('input');
  const text = `${args[0]}`;
  if (/[\u0100-\uffff]/.test(text)) throw invalidCharacter();
  return decode(encode(text, latin1), base64);
}

/** https://infra.spec.whatwg.org/#forgiving-base64-decode */
function atob(...args: unknown[]): string {
  if (args.length === 0) throw missingArgs('input');
  // Node checks as it decodes, so these searches go by methods that are not charged.
  const padded = /[\t\n\f\r ]/g[Symbol.replace](`${args[0]}`, '');
  const digits = /==?$/[Symbol.replace](padded, '');
  if (/[^A-Za-z0-9+/]/.exec(digits)) throw invalidCharacter();
  if (digits.length % 4 === 1) throw invalidCharacter('The string to be decoded is not correctly encoded.');
  if (digits !== padded && padded.length % 4) throw invalidCharacter();
  return decode(encode(digits, base64), latin1);
}

function checkedInput(input: unknown): Uint8Array {
  if (typedArrayKind(input) || isAnyArrayBuffer(input)) return bytesOf(input as Uint8Array);
  throw invalidArgType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

const blobs = () => require<typeof import('./internal/fetch/blob')>('./internal/fetch/blob');

export default {
  Buffer,
  isUtf8: (input: unknown) => isWellFormedUtf8(checkedInput(input)),
  isAscii: (input: unknown) => checkedInput(input).every((byte) => byte < 0x80),
  kMaxLength: profile.bufferMaxLength,
  kStringMaxLength: maxStringLength,
  btoa,
  atob,
  constants: { MAX_LENGTH: profile.bufferMaxLength, MAX_STRING_LENGTH: maxStringLength },
  get Blob() {
    return blobs().Blob;
  },
  get File() {
    return blobs().File;
  },
  get INSPECT_MAX_BYTES() {
    return inspectLimit.bytes;
  },
  set INSPECT_MAX_BYTES(bytes) {
    validateNumber(bytes, 'INSPECT_MAX_BYTES');
    if (!(bytes >= 0)) throw outOfRange('INSPECT_MAX_BYTES', '>= 0', bytes);
    inspectLimit.bytes = bytes;
  },
};
