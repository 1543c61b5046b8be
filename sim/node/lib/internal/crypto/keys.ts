// Secret keys. Packages such as jsonwebtoken first try a secret as a private key, so that has to fail as in Node.
import { refuse } from '../refuse';
import { inputBytes, isBinary, output, secrets } from './data';

export class KeyObject {
  get type(): string {
    return 'secret';
  }

  get symmetricKeySize(): number {
    return secrets.get(this)!.length;
  }

  export(options?: { format?: string }): unknown {
    if ((options?.format ?? 'buffer') !== 'buffer') refuse(`exporting a key as ${options?.format}`);
    return output(secrets.get(this)!.slice().buffer, 'buffer');
  }

  equals(other: KeyObject): boolean {
    return `${secrets.get(this)}` === `${secrets.get(other)}`;
  }

  toCryptoKey(): never {
    return refuse('KeyObject.toCryptoKey');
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
  const made = new SecretKeyObject();
  secrets.set(made, Uint8Array.from(inputBytes(key, 'key', encoding, 'ArrayBuffer, Buffer, TypedArray, or DataView')));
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
