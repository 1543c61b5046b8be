// Recognising binary data, and the argument checks that Buffer's parts share.
import { type CodedError, codedError, invalidArgType } from '../errors';
import { profile } from '../profile';
import { validateInteger } from '../validate';

const typedArrayPrototype: object = Object.getPrototypeOf(Uint8Array.prototype);
const kindOf = Object.getOwnPropertyDescriptor(typedArrayPrototype, Symbol.toStringTag)?.get as () =>
  string | undefined;

/** `Uint8Array`, `Float64Array`…, whatever the prototype; undefined for any other value. */
export const typedArrayKind = (value: unknown): string | undefined => kindOf.call(value);

export const isUint8Array = (value: unknown): value is Uint8Array => typedArrayKind(value) === 'Uint8Array';

export const isAnyArrayBuffer = (value: unknown): value is ArrayBufferLike =>
  value instanceof ArrayBuffer || value instanceof SharedArrayBuffer;

/** The same memory as plain bytes. Detached memory is empty. */
export function bytesOf(data: ArrayBufferLike | ArrayBufferView): Uint8Array {
  if (data.byteLength === 0) return new Uint8Array(0);
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

export function validateBytes(value: unknown, name: string): asserts value is Uint8Array {
  if (!isUint8Array(value)) throw invalidArgType(name, 'an instance of Buffer or Uint8Array', value);
}

export function checkedOffset(value: unknown, name: string, most = profile.bufferMaxLength): number {
  validateInteger(value, name, 0, most);
  return value;
}

export function outOfBounds(name?: string): CodedError {
  const message = name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds';
  return codedError(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', message);
}

/** Memory that several buffers share, which must therefore never be detached. */
export const untransferable = new WeakSet<object>();
