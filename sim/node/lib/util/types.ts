import { ownProxies } from '../internal/surface';

const native = binding('inspect');
const { isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject } = native;

const nativeTests = {} as Pick<typeof native, `is${InternalType}`>;
for (const [name, test] of Object.entries(native)) if (name.startsWith('is')) Reflect.set(nativeTests, name, test);

const typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype) as object;
/** The built-in getter reads an internal slot, so neither a subclass nor a look-alike fools it. */
const typedArrayName = (value: unknown): unknown => Reflect.get(typedArrayPrototype, Symbol.toStringTag, value);
const isTypedArrayOf = (name: string) => (value: unknown) => typedArrayName(value) === name;
const boxTests = [isNumberObject, isStringObject, isBooleanObject, isBigIntObject, isSymbolObject];

export default {
  ...nativeTests,
  isAnyArrayBuffer: (value: unknown) => native.isArrayBuffer(value) || native.isSharedArrayBuffer(value),
  isProxy: (value: unknown) => native.isProxy(value) && !ownProxies.has(value as object),
  isBoxedPrimitive: (value: unknown) => boxTests.some((test) => test(value)),
  isCryptoKey: () => false, // Making one is refused.
  isKeyObject: (value: unknown) =>
    require<typeof import('../internal/crypto/secrets')>('../internal/crypto/secrets').secrets.has(value as object),
  isArrayBufferView: ArrayBuffer.isView,
  isTypedArray: (value: unknown) => typedArrayName(value) !== undefined,
  isUint8Array: isTypedArrayOf('Uint8Array'),
  isUint8ClampedArray: isTypedArrayOf('Uint8ClampedArray'),
  isUint16Array: isTypedArrayOf('Uint16Array'),
  isUint32Array: isTypedArrayOf('Uint32Array'),
  isInt8Array: isTypedArrayOf('Int8Array'),
  isInt16Array: isTypedArrayOf('Int16Array'),
  isInt32Array: isTypedArrayOf('Int32Array'),
  isFloat16Array: isTypedArrayOf('Float16Array'),
  isFloat32Array: isTypedArrayOf('Float32Array'),
  isFloat64Array: isTypedArrayOf('Float64Array'),
  isBigInt64Array: isTypedArrayOf('BigInt64Array'),
  isBigUint64Array: isTypedArrayOf('BigUint64Array'),
};
