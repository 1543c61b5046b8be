// Hashes and HMACs. They block the loop for as long as their input is big.
import { findCodec } from '../buffer/codecs';
import { codedError, invalidArgValue } from '../errors';
import { validateInteger, validateObject, validateString } from '../validate';
import {
  chunkBytes,
  digestNamed,
  findDigest,
  keyBytes,
  maxUint32,
  nativeError,
  opensslError,
  type Options,
  output,
} from './data';
import { Hidden, type LazyTransform, transformClass } from './lazy_transform';

const native = binding('hashes');

interface State {
  algorithm: string;
  handle: NativeHandle<'hash'>;
  size: number;
  /** The end of a stream sets this too, yet `digest` may still be called once. */
  sum?: ArrayBuffer;
  isFinalized?: boolean;
}

const states = new Hidden<State>('Hash');

function openState(stream: object): State {
  const state = states.of(stream);
  if (state.isFinalized) throw codedError(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
  return state;
}

const sumOf = (state: State): ArrayBuffer => (state.sum ??= native.finish(state.handle, state.size));

function finalize(state: State, encoding: unknown): unknown {
  state.isFinalized = true;
  return output(sumOf(state), encoding);
}

/** Undefined if the digest cannot have the size that the options ask for. */
function sizeFor(algorithm: string, options: Options, unknown: () => Error): number | undefined {
  const wanted = options?.outputLength;
  if (wanted !== undefined) validateInteger(wanted, 'options.outputLength', 0, maxUint32);
  const digest = findDigest(algorithm);
  if (!digest) throw unknown();
  if (wanted === undefined || wanted === digest.size) return digest.size;
  return digest.isExtendable ? (wanted as number) : undefined;
}

function startHash(stream: LazyTransform, algorithm: string, options: Options, original?: State): LazyTransform {
  const size = sizeFor(algorithm, options, () => new Error('Digest method not supported'));
  if (size === undefined) {
    const message = 'error:030000B2:digital envelope routines::not XOF or invalid length';
    throw nativeError(Error, 'ERR_OSSL_EVP_NOT_XOF_OR_INVALID_LENGTH', message);
  }
  const handle = original ? native.copy(original.handle) : native.start(algorithm);
  return states.attach(stream, { algorithm, handle, size }, options);
}

const shared = {
  update(this: LazyTransform, data: unknown, encoding: unknown): LazyTransform {
    native.update(openState(this).handle, chunkBytes(data, encoding));
    return this;
  },
  _transform(this: LazyTransform, chunk: unknown, encoding: unknown, done: Callback): void {
    native.update(states.of(this).handle, chunkBytes(chunk, encoding));
    done();
  },
  _flush(this: LazyTransform, done: Callback): void {
    this.push(output(sumOf(states.of(this)), 'buffer'));
    done();
  },
};

export const Hash = transformClass(
  'Hash',
  (stream, algorithm: unknown, options: Options) => {
    validateString(algorithm, 'algorithm');
    return startHash(stream, algorithm, options);
  },
  {
    ...shared,
    copy(options: Options): LazyTransform {
      const original = openState(this);
      return startHash(Object.create(Hash.prototype), original.algorithm, options, original);
    },
    digest(encoding: unknown) {
      return finalize(openState(this), encoding);
    },
  },
);

export const Hmac = transformClass(
  'Hmac',
  (stream, algorithm: unknown, givenKey: unknown, options: Options) => {
    validateString(algorithm, 'hmac');
    const key = keyBytes(givenKey, options);
    const digest = digestNamed(algorithm);
    const handle = native.startKeyed(algorithm, key);
    if (!handle) throw opensslError('Invalid digest');
    return states.attach(stream, { algorithm, handle, size: digest.size }, options);
  },
  {
    ...shared,
    digest(encoding: unknown) {
      const state = states.of(this);
      return state.sum ? output(new ArrayBuffer(0), encoding) : finalize(state, encoding);
    },
  },
);

export function hash(algorithm: unknown, input: unknown, given: unknown = 'hex'): unknown {
  validateString(algorithm, 'algorithm');
  const bytes = chunkBytes(input, undefined, 'input');
  const options = typeof given === 'string' ? { outputEncoding: given } : given;
  validateObject(options, 'options');
  const encoding = options.outputEncoding ?? 'hex';
  validateString(encoding, 'outputEncoding');
  if (!findCodec(encoding) && encoding.toLowerCase() !== 'buffer') throw invalidArgValue('outputEncoding', encoding);
  if (options.outputLength !== undefined) validateInteger(options.outputLength, 'outputLength', 0, maxUint32);
  const size = sizeFor(algorithm, options, () => new Error(`Digest method ${algorithm} is not supported`));
  if (size === undefined)
    throw new Error(`Output length ${options.outputLength} is invalid for ${algorithm}, which does not support XOF`);
  const handle = native.start(algorithm);
  native.update(handle, bytes);
  return output(native.finish(handle, size), encoding);
}
