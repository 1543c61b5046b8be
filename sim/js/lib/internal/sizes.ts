// The sizes of a program's values, found without running any of its getters or traps.

const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { isArray } = Array;
const { isView } = ArrayBuffer;
/** From before it is charged. */
export const { keys } = Object;
const { add, has } = WeakSet.prototype;

export function getter<Value>(owner: object, name: PropertyKey): (receiver: unknown) => Value {
  const get = getOwnPropertyDescriptor(owner, name)?.get as Callback;
  return (receiver) => apply(get, receiver, []) as Value;
}

export const TypedArray = getPrototypeOf(Int8Array) as typeof Int8Array;
const kindOfView = getter<string | undefined>(TypedArray.prototype, Symbol.toStringTag);
const lengthOfView = getter<number>(TypedArray.prototype, 'length');
export const bytesOfView = getter<number>(TypedArray.prototype, 'byteLength');
export const bytesOfBuffer = getter<number>(ArrayBuffer.prototype, 'byteLength');
export const sizeOfSet = getter<number>(Set.prototype, 'size');
const sizeOfMap = getter<number>(Map.prototype, 'size');
const [maps, sets] = [Map.prototype, Set.prototype];

const proxies = new WeakSet<object>();

let mayPassForArrays = false; // Saves nearly every program a look-up for each array.

export function noteProxy(proxy: object, isRevocable = false): void {
  apply(add, proxies, [proxy]);
  mayPassForArrays ||= isRevocable || isArray(proxy);
}

/** Any object but a proxy. */
export const isOrdinary = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !apply(has, proxies, [value]);

export const isTyped = (value: unknown): boolean => isView(value) && kindOfView(value) !== undefined;

/** Of a string, an array or a typed array, and 0 for anything else. */
export function lengthOf(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (mayPassForArrays && !isOrdinary(value)) return 0;
  return isArray(value) ? value.length : isTyped(value) ? lengthOfView(value) : 0;
}

/** Of a map or a set, and 0 for anything else. */
export function sizeOf(value: unknown): number {
  const prototype = isOrdinary(value) && getPrototypeOf(value);
  try {
    return prototype === maps ? sizeOfMap(value) : prototype === sets ? sizeOfSet(value) : 0;
  } catch {
    return 0; // It only has the prototype.
  }
}

/** An array may be sparse, so its length does not say. */
export const keyCountOf = (value: unknown): number =>
  !isOrdinary(value) ? 0 : isTyped(value) ? lengthOfView(value) : keys(value).length;

// V8 keeps an object with many keys as a hash table, which it must sort to list. `Object.fromEntries` does so only later.
const fewestHashedKeys = 128;
const mostShapedKeys = 1020;
const shaped = new WeakSet<object>();

export function noteMadeFromEntries(object: object, keyCount: number): void {
  if (keyCount >= fewestHashedKeys && keyCount <= mostShapedKeys) apply(add, shaped, [object]);
}

export const isHashed = (object: unknown, keyCount: number): boolean =>
  keyCount >= fewestHashedKeys && !apply(has, shaped, [object]);

/** An array of more items than this gets pages of its own, which are slow to come by. */
export const mostSmallItems = 2 ** 14;

/** The steps of making an array from another's items. */
export const copying = (items: number): number => items * (items > mostSmallItems ? 4 : 0.25);
