// Randomness, from the run's seed.
import { failed } from '../dom/idl';
import { agent } from './agent';
import { conform } from './surface';
import { domException } from './web_idl';

const mostBytes = 65536;

function fill(bytes: Uint8Array): Uint8Array {
  for (let index = 0; index < bytes.length; index++) bytes[index] = agent.random() * 256;
  return bytes;
}

function getRandomValues(array: unknown): unknown {
  const opening = failed('getRandomValues', 'Crypto');
  if (!ArrayBuffer.isView(array)) throw new TypeError(`${opening}parameter 1 is not of type 'ArrayBufferView'.`);
  const type = binding('inspect')
    .constructorName(array)
    .replace(/Array$/, '');
  if (/^(Float|DataView)/.test(type)) {
    const reason = `The provided ArrayBufferView is of type '${type}', which is not an integer array type.`;
    throw domException(opening + reason, 'TypeMismatchError');
  }
  if (array.byteLength > mostBytes) {
    const reason = `The ArrayBufferView's byte length (${array.byteLength}) exceeds the number of bytes of entropy`;
    throw domException(`${opening}${reason} available via this API (${mostBytes}).`, 'QuotaExceededError');
  }
  fill(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return array;
}

export function randomUUID(): string {
  const bytes = fill(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return digits.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export const crypto = conform({ [Symbol.toStringTag]: 'Crypto', getRandomValues, randomUUID }, 'crypto');
