// The global `crypto`: random values, and `subtle.digest`.
import { bytesOf } from '../buffer/bytes';
import { codedError, illegalConstructor, invalidThis } from '../errors';
import { jobSlot } from '../pool';
import { profile } from '../profile';
import { delayed, rejected } from '../promises';
import { refuse } from '../refuse';
import { conform } from '../surface';
import { domException, exposeInterface } from '../web_class';
import { isBinary } from './data';

const random = () => require<typeof import('./random')>('./random');

const digestFailure = (code: string, problem: string): Error =>
  codedError(TypeError, code, `Failed to execute 'digest' on 'SubtleCrypto': ${problem}`);

function digestName(algorithm: unknown): string {
  const name = `${Object(algorithm) === algorithm ? (algorithm as { name: unknown }).name : algorithm}`;
  if (/^SHA-(1|256|384|512)$/i.test(name)) return name.replace('-', '');
  if (profile.subtleHasSha3 && /^(SHA3-|cSHAKE|TurboSHAKE|KT)\d/i.test(name))
    refuse(`crypto.subtle.digest with ${name}`);
  throw domException('Unrecognized algorithm name', 'NotSupportedError');
}

function startDigest(args: unknown[]): Promise<unknown> {
  const [algorithm, data] = args;
  if (args.length < 2)
    throw digestFailure('ERR_MISSING_ARGS', `2 arguments required, but only ${args.length} present.`);
  if (!isBinary(data)) {
    const problem = '2nd argument is not instance of ArrayBuffer, Buffer, TypedArray, or DataView.';
    throw digestFailure('ERR_INVALID_ARG_TYPE', problem);
  }
  const name = digestName(algorithm);
  return new Promise((resolve) => binding('cryptoJobs').digest(jobSlot(resolve), name, bytesOf(data)));
}

export class SubtleCrypto {
  constructor() {
    throw illegalConstructor();
  }

  digest(...args: unknown[]): Promise<unknown> {
    try {
      if (this !== subtle) throw invalidThis('SubtleCrypto');
      return delayed(startDigest(args), profile.subtleTurns);
    } catch (error) {
      return rejected(error);
    }
  }
}

function checkThis(receiver: unknown): void {
  if (receiver !== crypto) throw invalidThis('Crypto');
}

export class Crypto {
  constructor() {
    throw illegalConstructor();
  }

  get subtle(): SubtleCrypto {
    checkThis(this);
    return subtle;
  }

  getRandomValues(array: unknown): unknown {
    checkThis(this);
    return random().getRandomValues(array);
  }

  randomUUID(): string {
    checkThis(this);
    return random().randomUUID();
  }
}

exposeInterface(Crypto);
exposeInterface(SubtleCrypto);
conform(Crypto.prototype, 'crypto.webcrypto');
conform(SubtleCrypto.prototype, 'crypto.subtle');

const subtle: SubtleCrypto = Object.create(SubtleCrypto.prototype);
export const crypto: Crypto = Object.create(Crypto.prototype);
