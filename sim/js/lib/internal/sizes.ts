// The sizes of a program's values, found without running any of its getters or traps.

const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { isArray } = Array;
const { isView } = ArrayBuffer;
/** From before it is charged. */
export const { keys } = Object;
export const { ownKeys } = Reflect;
const { toString } = Function.prototype;
const { add, has } = WeakSet.prototype;
const { get, set } = WeakMap.prototype;
const { hasOwnProperty } = Object.prototype;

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

export const isProxy = (value: object): boolean => apply(has, proxies, [value]) as boolean;

/** Of a function, with its counters. */
export const sourceOf = (callee: object): string => apply(toString, callee, []);

/** Any object but a proxy. */
export const isOrdinary = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !isProxy(value);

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

export const isMap = (value: unknown): boolean => isOrdinary(value) && getPrototypeOf(value) === maps;

export const hasOwn = (object: object, key: PropertyKey): boolean => apply(hasOwnProperty, object, [key]);

/** Undefined if a getter or a trap would give it. */
export function plainValue(object: unknown, key: unknown): unknown {
  const isPlain = typeof object === 'function' ? !apply(has, proxies, [object]) : isOrdinary(object);
  if (!isPlain || (typeof key !== 'string' && typeof key !== 'number')) return undefined;
  const member = getOwnPropertyDescriptor(object as object, key);
  if (!member) return plainValue(getPrototypeOf(object as object), key);
  return hasOwn(member, 'value') ? member.value : undefined;
}

/** The value at the end of a path that the program has just followed: see sim/js/counting/rereading.h. */
export function reach(path: unknown[]): unknown {
  let value = path.length > 0 ? path[0] : undefined;
  for (let index = 1; index < path.length; index++) value = plainValue(value, path[index]);
  return value;
}

/** V8 keeps an object's keys in a shape that it shares, in a hash table that it must sort to list, or as an array's. */
export type Layout = 'shaped' | 'hashed' | 'indexed';

/** An object that gets this many keys one by one becomes a hash table. */
export const fewestAddedKeys = 20;
/** So does one that has this many, however it was made, unless it was made at once from another's. */
export const fewestHashedKeys = 128;
const mostShapedKeys = 1020;
const layouts = new WeakMap<object, Layout>();

export const noteLayout = (object: object, layout: Layout): void => void apply(set, layouts, [object, layout]);

// Indexes are listed first, in order. Those that lie far apart are hashed too.
function hasDenseIndexes(object: object): boolean {
  if (isArray(object) || isView(object)) return true;
  const names = keys(object);
  const widestGap = 16;
  return +names[names.length - 1] < names.length * widestGap;
}

/** Of an object with that many keys, which `isCopy` if it was just made by spreading or `Object.fromEntries`. */
export function layoutOf(object: unknown, keyCount: number, isCopy = false): Layout {
  if (keyCount < fewestAddedKeys) return 'shaped';
  const known = apply(get, layouts, [object]) as Layout | undefined;
  if (known) return known;
  if (keyCount < fewestHashedKeys) return 'shaped';
  if (!isOrdinary(object)) return 'hashed';
  const layout = hasDenseIndexes(object) ? 'indexed' : isCopy && keyCount <= mostShapedKeys ? 'shaped' : 'hashed';
  noteLayout(object, layout);
  return layout;
}

export function perKey(layout: Layout, ifShaped: number, ifHashed: number, ifIndexed: number): number {
  return layout === 'shaped' ? ifShaped : layout === 'hashed' ? ifHashed : ifIndexed;
}

let latestLength = 0;

/** Notes the length of a list that a built-in has just made, for a method that is called on it next. */
export const justMade = (length: number): number => (latestLength = length);
export const lengthJustMade = (): number => latestLength;

/** An array of more items than this gets pages of its own, which are slow to come by. */
export const mostSmallItems = 2 ** 14;

/** The steps of making an array from another's items. */
export const copying = (items: number): number => items * (items > mostSmallItems ? 4 : 0.25);
