import { bytesOf } from './internal/buffer/bytes';
import { isBinary, nativeError } from './internal/crypto/data';
import { hkdf, hkdfSync, pbkdf2, pbkdf2Sync, scrypt, scryptSync } from './internal/crypto/derive';
import { hash, Hash, Hmac } from './internal/crypto/hash';
import * as random from './internal/crypto/random';
import { defineLazy } from './internal/surface';

const ciphers = () => require<typeof import('./internal/crypto/cipher')>('./internal/crypto/cipher');
const web = () => require<typeof import('./internal/crypto/web')>('./internal/crypto/web');

type CipherArgs = Parameters<ReturnType<typeof ciphers>['Cipheriv']>;

function comparable(value: unknown, name: string): Uint8Array {
  if (isBinary(value)) return bytesOf(value);
  const message = `The "${name}" argument must be an instance of ArrayBuffer, Buffer, TypedArray, or DataView.`;
  throw nativeError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** It looks at every byte, whichever differ. */
function timingSafeEqual(first: unknown, second: unknown): boolean {
  const [left, right] = [comparable(first, 'buf1'), comparable(second, 'buf2')];
  if (left.length !== right.length)
    throw nativeError(
      RangeError,
      'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH',
      'Input buffers must have the same byte length',
    );
  return left.reduce((difference, byte, index) => difference | (byte ^ right[index]), 0) === 0;
}

/** OpenSSL lists some names in both cases; Node keeps the last spelling of each. */
const distinct = (names: string[]): string[] =>
  [...new Map(names.map((name) => [name.toLowerCase(), name])).values()].sort();

const crypto = {
  createCipheriv: (...args: CipherArgs) => ciphers().Cipheriv(...args),
  createDecipheriv: (...args: CipherArgs) => ciphers().Decipheriv(...args),
  createHash: (...args: Parameters<typeof Hash>) => Hash(...args),
  createHmac: (...args: Parameters<typeof Hmac>) => Hmac(...args),
  getCiphers: () => distinct(binding('ciphers').names()),
  getFips: () => 0,
  getHashes: () => distinct(binding('hashes').names()),
  hash,
  Hash,
  Hmac,
  hkdf,
  hkdfSync,
  pbkdf2,
  pbkdf2Sync,
  scrypt,
  scryptSync,
  timingSafeEqual,
  getRandomValues: random.getRandomValues,
  randomBytes: random.randomBytes,
  randomFill: random.randomFill,
  randomFillSync: random.randomFillSync,
  randomInt: random.randomInt,
  randomUUID: random.randomUUID,
};

for (const oldName of ['prng', 'pseudoRandomBytes', 'rng'])
  defineLazy(crypto, oldName, () => random.randomBytes, false);
for (const name of ['KeyObject', 'createPrivateKey', 'createPublicKey', 'createSecretKey'] as const)
  defineLazy(crypto, name, () => require<typeof import('./internal/crypto/keys')>('./internal/crypto/keys')[name]);
defineLazy(crypto, 'Cipheriv', () => ciphers().Cipheriv);
defineLazy(crypto, 'Decipheriv', () => ciphers().Decipheriv);
defineLazy(crypto, 'subtle', () => web().crypto.subtle);
defineLazy(crypto, 'webcrypto', () => web().crypto);

export default crypto;
