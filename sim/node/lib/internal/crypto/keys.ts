// Secret keys. Packages such as jsonwebtoken first try a secret as a private key, so that has to fail as in Node.
import { invalidArgType } from '../errors';
import { refuse } from '../refuse';
import { validateObject } from '../validate';
import { cloneData, customInspect } from '../web_class';
import { inputBytes, isBinary, output } from './data';
import { secrets } from './secrets';

export class KeyObject {
  constructor() {
    if (new.target !== SecretKeyObject) refuse('new KeyObject');
  }

  get type(): string {
    return 'secret';
  }

  get symmetricKeySize(): number {
    return secrets.get(this)!.length;
  }

  export(options?: { format?: string }): unknown {
    if (options !== undefined) validateObject(options, 'options');
    if ((options?.format ?? 'buffer') !== 'buffer') refuse(`exporting a key as ${options?.format}`);
    return output(secrets.get(this)!.slice().buffer, 'buffer');
  }

  equals(other: KeyObject): boolean {
    if (!secrets.has(other)) throw invalidArgType('otherKeyObject', 'an instance of KeyObject', other);
    return `${secrets.get(this)}` === `${secrets.get(other)}`;
  }

  toCryptoKey(): never {
    return refuse('KeyObject.toCryptoKey');
  }

  [customInspect](): never {
    return refuse('printing a KeyObject');
  }

  [cloneData](): never {
    return refuse('cloning a KeyObject');
  }

  static from(): never {
    return refuse('KeyObject.from');
  }

  get [Symbol.toStringTag](): string {
    return 'KeyObject';
  }
}

class SecretKeyObject extends KeyObject {}

export function createSecretKey(key: unknown, encoding?: string): KeyObject {
  if (typeof key !== 'string' && !isBinary(key))
    throw invalidArgType('key', 'an instance of ArrayBuffer, Buffer, TypedArray, or DataView', key);
  const made = new SecretKeyObject();
  secrets.set(made, Uint8Array.from(inputBytes(key, 'key', encoding)));
  return made;
}

function rejectUnlessPem(name: string, key: unknown): never {
  const text = isBinary(key) ? output(Uint8Array.from(inputBytes(key, 'key')).buffer, 'latin1') : key;
  if (typeof text !== 'string' || text.includes('-----BEGIN')) refuse(`crypto.${name}`);
  const fields = { library: 'DECODER routines', reason: 'unsupported', code: 'ERR_OSSL_UNSUPPORTED' };
  throw Object.assign(new Error('error:1E08010C:DECODER routines::unsupported'), fields);
}

export const createPrivateKey = (key: unknown) => rejectUnlessPem('createPrivateKey', key);
export const createPublicKey = (key: unknown) => rejectUnlessPem('createPublicKey', key);
