// Symmetric ciphers: the plain block and stream modes, GCM and ChaCha20-Poly1305.
import { codecOf } from '../buffer/codecs';
import { codedError, invalidArgValue } from '../errors';
import { loadBuiltin } from '../modules/builtins';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateString } from '../validate';
import {
  chunkBytes,
  encodingOption,
  inputBytes,
  keyBytes,
  nativeError,
  opensslError,
  type Options,
  toBuffer,
} from './data';
import { Hidden, type LazyTransform, transformClass } from './lazy_transform';

const native = binding('ciphers');
const fullTagSize = 16;

interface Decoder {
  encoding: string;
  write(bytes: Uint8Array): string;
  end(bytes: Uint8Array): string;
}

interface State {
  handle: NativeHandle<'cipher'>;
  mode: CipherMode;
  encrypts: boolean;
  /** Undefined while any size that the mode allows will do. */
  tagSize?: number;
  tag?: Uint8Array;
  isFinished?: boolean;
  decoder?: Decoder;
}

const states = new Hidden<State>('Cipheriv');

const invalidState = (operation: string): Error =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${operation}`);
const invalidIv = (): Error => nativeError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');

function checkTagSize(mode: CipherMode, size: number, agreed = size): void {
  const fits = size <= fullTagSize && (mode === 'gcm' ? size === 4 || size === 8 || size >= 12 : size > 0);
  if (!fits || size !== agreed)
    throw nativeError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', `Invalid authentication tag length: ${size}`);
}

function unsignedOption(options: Options, name: string): number | undefined {
  const value = (options?.[name] ?? undefined) as number | undefined;
  if (value !== undefined && value >>> 0 !== value) throw invalidArgValue(`options.${name}`, value);
  return value;
}

const starter =
  (encrypts: boolean) =>
  (stream: LazyTransform, name: unknown, givenKey: unknown, givenIv: unknown, options: Options): LazyTransform => {
    validateString(name, 'cipher');
    const key = keyBytes(givenKey, options);
    const iv = inputBytes(givenIv === null ? '' : givenIv, 'iv');
    const askedTagSize = unsignedOption(options, 'authTagLength');
    const facts = native.describe(name);
    if (!facts) throw nativeError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
    const [mode, keySize, ivSize] = facts;
    if (mode === 'other') refuse(`the cipher ${name}`);
    if (mode === 'plain' ? iv.length !== ivSize : iv.length === 0) throw invalidIv();
    const handle = native.start(name, encrypts);
    if (!handle)
      throw profile.hasLegacyCiphers ? refuse(`the cipher ${name}`) : opensslError('Failed to initialize cipher');
    const tagSize =
      askedTagSize ?? (mode === 'gcm' && (encrypts || profile.shortTagsAreUndeclared) ? undefined : fullTagSize);
    if (mode !== 'plain') {
      if (!native.setIvSize(handle, iv.length)) throw invalidIv();
      if (tagSize !== undefined) checkTagSize(mode, tagSize);
    }
    if (key.length !== keySize) throw nativeError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    if (!native.setKey(handle, key, iv)) throw opensslError('Failed to initialize cipher');
    return states.attach(stream, { handle, mode, encrypts, tagSize }, options);
  };

function feed(state: State, data: unknown, encoding: unknown): Uint8Array {
  const bytes = chunkBytes(data, encoding);
  const result = state.isFinished ? undefined : native.update(state.handle, bytes);
  if (!result) throw new Error('Trying to add data in unsupported state');
  return toBuffer(result);
}

function finish(state: State): Uint8Array {
  if (state.isFinished) throw nativeError(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
  state.isFinished = true;
  const { handle, mode, encrypts } = state;
  const lacksTag = mode !== 'plain' && !encrypts && !state.tag;
  const result = lacksTag ? undefined : native.finish(handle);
  if (!result)
    throw mode === 'plain'
      ? opensslError('Unsupported state')
      : new Error('Unsupported state or unable to authenticate data');
  if (encrypts && mode !== 'plain') state.tag = new Uint8Array(native.getTag(handle, state.tagSize ?? fullTagSize));
  return toBuffer(result);
}

/** A character, or a group of base64, may straddle two pieces of output. */
function present(state: State, bytes: Uint8Array, encoding: unknown, step: 'write' | 'end'): Uint8Array | string {
  if (!encoding || encoding === 'buffer') return bytes;
  const { StringDecoder } = loadBuiltin('string_decoder') as { StringDecoder: new (encoding: unknown) => Decoder };
  state.decoder ??= new StringDecoder(encoding);
  if (codecOf(state.decoder.encoding) !== codecOf(encoding))
    throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'Cannot change encoding');
  return state.decoder[step](bytes);
}

const shared = {
  update(this: LazyTransform, data: unknown, inputEncoding: unknown, outputEncoding: unknown) {
    const state = states.of(this);
    return present(state, feed(state, data, inputEncoding), outputEncoding, 'write');
  },
  final(this: LazyTransform, outputEncoding: unknown) {
    const state = states.of(this);
    return present(state, finish(state), outputEncoding, 'end');
  },
  setAutoPadding(this: LazyTransform, pads: unknown) {
    const { handle, isFinished } = states.of(this);
    if (isFinished) throw invalidState('setAutoPadding');
    native.setPadding(handle, Boolean(pads));
    return this;
  },
  setAAD(this: LazyTransform, data: unknown, options: Options) {
    const { handle, mode, isFinished } = states.of(this);
    unsignedOption(options, 'plaintextLength');
    const bytes = inputBytes(data, 'aadbuf', encodingOption(options));
    if (isFinished || mode === 'plain' || !native.authenticate(handle, bytes)) throw invalidState('setAAD');
    return this;
  },
  _transform(this: LazyTransform, chunk: unknown, encoding: unknown, done: Callback) {
    this.push(feed(states.of(this), chunk, encoding));
    done();
  },
  _flush(this: LazyTransform, done: Callback) {
    try {
      this.push(finish(states.of(this)));
    } catch (error) {
      return void done(error);
    }
    done();
  },
};

export const Cipheriv = transformClass('Cipheriv', starter(true), {
  ...shared,
  getAuthTag() {
    const { tag } = states.of(this);
    if (!tag) throw invalidState('getAuthTag');
    return toBuffer(tag.slice().buffer);
  },
});

export const Decipheriv = transformClass('Decipheriv', starter(false), {
  ...shared,
  setAuthTag(given: unknown, encoding: unknown) {
    const state = states.of(this);
    const tag = inputBytes(given, 'buffer', encoding);
    if (state.isFinished || state.mode === 'plain' || state.tag) throw invalidState('setAuthTag');
    checkTagSize(state.mode, tag.length, state.tagSize);
    native.setTag(state.handle, (state.tag = tag));
    return this;
  },
});
