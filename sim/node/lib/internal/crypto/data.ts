// What crypto's functions take and give: bytes or text, and OpenSSL's errors.
import { bytesOf, isAnyArrayBuffer } from '../buffer/bytes';
import { Buffer } from '../buffer/class';
import { codecOf, decode, encode, findCodec, hex, utf8 } from '../buffer/codecs';
import { invalidArgType, invalidArgValue } from '../errors';
import { validateString } from '../validate';
import { secrets } from './secrets';

export const maxInt32 = 2 ** 31 - 1;
export const maxUint32 = 2 ** 32 - 1;

export type Options = Record<string, unknown> | null | undefined;

export const isBinary = (value: unknown): value is ArrayBufferLike | ArrayBufferView =>
  ArrayBuffer.isView(value) || isAnyArrayBuffer(value);

export const toBuffer = (memory: ArrayBuffer): Buffer => Buffer.from(memory) as Buffer;

/** A password, salt, key or the like. */
export function inputBytes(
  value: unknown,
  name: string,
  encoding?: unknown,
  kinds = 'ArrayBuffer, Buffer, TypedArray, or DataView',
): Uint8Array {
  if (typeof value === 'string') return encode(value, encoding && encoding !== 'buffer' ? codecOf(encoding) : utf8);
  if (isBinary(value)) return bytesOf(value);
  throw invalidArgType(name, `of type string or an instance of ${kinds}`, value);
}

export function encodingOption(options: Options): string | undefined {
  const encoding = options?.encoding ?? undefined;
  if (encoding !== undefined) validateString(encoding, 'options.encoding');
  return encoding;
}

export const keyBytes = (key: unknown, options: Options): Uint8Array =>
  secrets.get(key as object) ??
  inputBytes(key, 'key', encodingOption(options), 'ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey');

/** What `update` takes. An encoding that Node does not know means UTF-8. */
export function chunkBytes(data: unknown, encoding?: unknown, name = 'data'): Uint8Array {
  if (ArrayBuffer.isView(data)) return bytesOf(data);
  if (typeof data !== 'string')
    throw invalidArgType(name, 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  const codec = findCodec(encoding) ?? utf8;
  if (codec === hex && data.length % 2 !== 0)
    throw invalidArgValue('encoding', encoding, `is invalid for data of length ${data.length}`);
  return encode(data, codec);
}

/** A copy: text if Node knows the encoding, and otherwise a Buffer. */
export function output(memory: ArrayBuffer, encoding: unknown): Buffer | string {
  const codec = findCodec(encoding);
  return codec ? decode(new Uint8Array(memory), codec) : toBuffer(memory.slice(0));
}

/** An error of Node's C++, whose code shows in neither its stack nor its `toString`. */
export const nativeError = (Type: ErrorConstructor, code: string, message: string): Error =>
  Object.assign(new Type(message), { code });

export function opensslError(fallback: string): Error {
  const [text, library, reason] = binding('hashes').takeError();
  if (text === undefined || reason === undefined) return new Error(fallback);
  const family = library === 'digital envelope routines' ? 'EVP_' : '';
  const code = `ERR_OSSL_${family}${reason.toUpperCase().replace(/ /g, '_')}`;
  return Object.assign(new Error(text), { library, reason, code });
}

interface Digest {
  size: number;
  isExtendable: boolean;
}

const digests = new Map<string, Digest>();

export function findDigest(name: string): Digest | undefined {
  if (!digests.has(name)) {
    const facts = binding('hashes').describe(name);
    if (facts) digests.set(name, { size: facts[0], isExtendable: facts[1] === 1 });
  }
  return digests.get(name);
}

export function digestNamed(name: string): Digest {
  const digest = findDigest(name);
  if (!digest) throw nativeError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return digest;
}
