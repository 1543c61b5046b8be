// Key derivation: PBKDF2, scrypt and HKDF. Each is one pool job, or blocks.
import { codedError, outOfRange } from '../errors';
import { jobSlot } from '../pool';
import { profile } from '../profile';
import { validateCallback, validateInteger, validateString } from '../validate';
import { digestNamed, inputBytes, maxInt32, maxUint32, nativeError, type Options, toBuffer } from './data';
import { demandFor } from './demand';
import { secrets } from './secrets';

const native = binding('cryptoJobs');

/** A derivation whose arguments have the right types. */
interface Derivation {
  /** What Node checks only after it has checked the callback. */
  check(): void;
  start(slot: CryptoSlot, callback?: Callback): CryptoResult;
  present(bits: ArrayBuffer): unknown;
}

const failure = (): Error => new Error('Deriving bits failed');

function deriveNow({ check, start, present }: Derivation): unknown {
  check();
  const bits = start(undefined);
  if (!bits) throw failure();
  return present(bits);
}

function deriveOnPool({ check, start, present }: Derivation, callback: unknown): void {
  validateCallback(callback);
  check();
  const slot = jobSlot((bits: CryptoResult) => (bits ? callback(null, present(bits)) : callback(failure())));
  start(slot, callback);
}

function planPbkdf2(
  givenPassword: unknown,
  givenSalt: unknown,
  rounds: unknown,
  size: unknown,
  given: unknown,
): Derivation {
  const digest = given === null && profile.pbkdf2DigestMayBeNull ? 'sha1' : given;
  validateString(digest, 'digest');
  const password = inputBytes(givenPassword, 'password');
  const salt = inputBytes(givenSalt, 'salt');
  validateInteger(rounds, 'iterations', 1, maxInt32);
  validateInteger(size, 'keylen', 0, maxInt32);
  return {
    check: () => digestNamed(digest),
    start(slot, callback) {
      const demand = demandFor(callback, `pbkdf2 ${digest} ${rounds} ${size}`, password, salt);
      return native.pbkdf2(slot, demand, digest, password, salt, rounds, size);
    },
    present: toBuffer,
  };
}

/** Each has a short and a long name, and 0 stands for its default. */
function scryptOption(options: Options, short: string, long: string, usual: number): number {
  const names = [short, long].filter((name) => options?.[name] !== undefined);
  if (names.length === 0) return usual;
  const value = options?.[names[0]];
  validateInteger(value, names[0], 0, maxUint32);
  if (names.length === 1) return value || usual;
  const message = `Option "${short}" cannot be used in combination with option "${long}"`;
  throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

function planScrypt(givenPassword: unknown, givenSalt: unknown, size: unknown, options: Options): Derivation {
  const password = inputBytes(givenPassword, 'password');
  const salt = inputBytes(givenSalt, 'salt');
  validateInteger(size, 'keylen', 0, maxInt32);
  const n = scryptOption(options, 'N', 'cost', 16384);
  const r = scryptOption(options, 'r', 'blockSize', 8);
  const p = scryptOption(options, 'p', 'parallelization', 1);
  const { maxmem = 0 } = options ?? {};
  validateInteger(maxmem, 'maxmem', 0);
  const maxMemory = maxmem || 32 << 20;
  return {
    check() {
      binding('hashes').takeError();
      if (native.scryptAccepts(n, r, p, maxMemory)) return;
      const [reason] = binding('hashes').takeError();
      throw nativeError(
        RangeError,
        'ERR_CRYPTO_INVALID_SCRYPT_PARAMS',
        `Invalid scrypt params${reason ? `: ${reason}` : ''}`,
      );
    },
    start(slot, callback) {
      const demand = demandFor(callback, `scrypt ${n} ${r} ${p} ${size}`, password, salt);
      return native.scrypt(slot, demand, password, salt, size, n, r, p, maxMemory);
    },
    present: toBuffer,
  };
}

function planHkdf(
  digest: unknown,
  givenKey: unknown,
  givenSalt: unknown,
  givenInfo: unknown,
  size: unknown,
): Derivation {
  validateString(digest, 'digest');
  const kinds = 'ArrayBuffer, TypedArray, DataView, or Buffer';
  const key = secrets.get(givenKey as object) ?? inputBytes(givenKey, 'ikm', undefined, `SecretKeyObject, ${kinds}`);
  const salt = inputBytes(givenSalt, 'salt', undefined, kinds);
  const info = inputBytes(givenInfo, 'info', undefined, kinds);
  validateInteger(size, 'length', 0, profile.bufferMaxLength);
  if (info.length > 1024) throw outOfRange('info', 'must not contain more than 1024 bytes', info.length);
  return {
    check() {
      if (size > 255 * digestNamed(digest).size)
        throw nativeError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    },
    start: (slot) => native.hkdf(slot, digest, key, salt, info, size),
    present: (bits) => bits,
  };
}

export function pbkdf2(
  password: unknown,
  salt: unknown,
  rounds: unknown,
  size: unknown,
  digest: unknown,
  callback: unknown,
): void {
  deriveOnPool(planPbkdf2(password, salt, rounds, size, typeof digest === 'function' ? undefined : digest), callback);
}

export const pbkdf2Sync = (...args: Parameters<typeof planPbkdf2>): unknown => deriveNow(planPbkdf2(...args));

export function scrypt(password: unknown, salt: unknown, size: unknown, options: unknown, callback?: unknown): void {
  if (callback === undefined) deriveOnPool(planScrypt(password, salt, size, undefined), options);
  else deriveOnPool(planScrypt(password, salt, size, options as Options), callback);
}

export const scryptSync = (...args: Parameters<typeof planScrypt>): unknown => deriveNow(planScrypt(...args));

export function hkdf(
  digest: unknown,
  key: unknown,
  salt: unknown,
  info: unknown,
  size: unknown,
  callback: unknown,
): void {
  deriveOnPool(planHkdf(digest, key, salt, info, size), callback);
}

export const hkdfSync = (...args: Parameters<typeof planHkdf>): unknown => deriveNow(planHkdf(...args));
