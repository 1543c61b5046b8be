// Structural equality, in the three strengths that `assert` offers.
import types from '../util/types';
import { bytesOf, typedArrayKind } from './buffer/bytes';
import { profile } from './profile';
import { charge, rates } from './work';

/** `partial` asks only that the actual value contains the expected one. */
export type Strength = 'loose' | 'strict' | 'partial';

type Fields = Record<PropertyKey, unknown>;
type Collection = Map<unknown, unknown> | Set<unknown>;

const native = binding('bytes');
const { hasOwnProperty, propertyIsEnumerable, toString } = Object.prototype;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const isError = (value: object): boolean => value instanceof Error || types.isNativeError(value);

/** Objects of different kinds are never equal. Those of one kind share a way of holding content beside properties. */
function kindOf(value: object) {
  if (Array.isArray(value)) return 'array';
  if (ArrayBuffer.isView(value)) return 'view';
  if (toString.call(value) === '[object Object]' && !(value instanceof Error)) return 'plain';
  if (types.isMap(value) || types.isSet(value)) return 'collection';
  if (types.isDate(value)) return 'date';
  if (types.isRegExp(value)) return 'regexp';
  if (types.isAnyArrayBuffer(value)) return 'memory';
  if (types.isBoxedPrimitive(value)) return 'boxed';
  if (isError(value)) return 'error';
  if (types.isPromise(value)) return profile.deepEqualTellsPromisesApart ? 'opaque' : 'plain';
  if (types.isWeakMap(value) || types.isWeakSet(value)) return profile.deepEqualTellsWeakApart ? 'opaque' : 'plain';
  if (toString.call(value) === '[object KeyObject]' && types.isKeyObject(value)) return 'key';
  return toString.call(value) === '[object URL]' ? 'url' : 'plain';
}

function haveSameClass(actual: object, expected: object): boolean {
  if (profile.deepEqualComparesConstructors && actual.constructor && !hasOwnProperty.call(actual, 'constructor')) {
    return actual.constructor === expected.constructor;
  }
  return Object.getPrototypeOf(actual) === Object.getPrototypeOf(expected);
}

/** Leaves out the holes of a sparse array, at no cost for their number. */
const indicesOf = (array: unknown[]): string[] => Object.keys(array).filter((key) => String(Number(key) >>> 0) === key);

class Comparison {
  // The objects that are being compared further up, on each side.
  readonly #actualPath = new Set<object>();
  readonly #expectedPath = new Set<object>();

  constructor(readonly strength: Strength) {}

  equal(actual: unknown, expected: unknown): boolean {
    if (Object.is(actual, expected)) return true;
    if (!isObject(actual) || !isObject(expected)) {
      return this.strength === 'loose' && !isObject(actual) && !isObject(expected) && actual == expected;
    }
    charge(rates.comparedObject);
    if (this.strength === 'strict' && !haveSameClass(actual, expected)) return false;
    const kind = kindOf(actual);
    if (kind !== kindOf(expected) || toString.call(actual) !== toString.call(expected)) return false;

    // Cycles are equal if both sides close theirs at the same step.
    const [actualLoops, expectedLoops] = [this.#actualPath.has(actual), this.#expectedPath.has(expected)];
    if (actualLoops || expectedLoops) return actualLoops && expectedLoops;
    this.#actualPath.add(actual);
    this.#expectedPath.add(expected);
    const equal = this.#content(kind, actual, expected) && this.#properties(actual, expected);
    this.#actualPath.delete(actual);
    this.#expectedPath.delete(expected);
    return equal;
  }

  #content(kind: ReturnType<typeof kindOf>, actual: Fields, expected: Fields): boolean {
    const both = <Type>() => [actual, expected] as [Type, Type];
    const same = (key: string) => actual[key] === expected[key];
    switch (kind) {
      case 'array':
        return this.#arrays(...both<unknown[]>());
      case 'view':
      case 'memory':
        return this.#memory(...both<ArrayBufferView>());
      case 'collection':
        return this.#collections(...both<Collection>());
      case 'error':
        return this.#errors(actual, expected);
      case 'date': {
        const [left, right] = both<Date>().map((date) => Date.prototype.getTime.call(date));
        return profile.deepEqualMatchesInvalidDates ? Object.is(left, right) : left === right;
      }
      case 'regexp':
        return ['source', 'flags', 'lastIndex'].every(same);
      case 'boxed':
        return Object.is(actual.valueOf(), expected.valueOf());
      case 'key':
        return (actual.equals as Callback)(expected) as boolean;
      case 'url':
        return same('href');
      default:
        return kind === 'plain';
    }
  }

  #sizesFit(actual: number, expected: number): boolean {
    return this.strength === 'partial' ? actual >= expected : actual === expected;
  }

  #keysOf(value: object): PropertyKey[] {
    const keys: PropertyKey[] = native.namedKeys(value);
    const all =
      Array.isArray(value) || typedArrayKind(value) ? keys : [...Object.keys(value), ...keys.filter(isSymbol)];
    return this.strength === 'loose' ? all.filter((key) => !isSymbol(key)) : all;
  }

  #properties(actual: Fields, expected: Fields): boolean {
    const keys = this.#keysOf(expected);
    return (
      this.#sizesFit(this.#keysOf(actual).length, keys.length) &&
      keys.every((key) => propertyIsEnumerable.call(actual, key) && this.equal(actual[key], expected[key]))
    );
  }

  #containsInOrder(actual: Iterable<unknown>, expected: ArrayLike<unknown>): boolean {
    let found = 0;
    for (const item of actual) {
      if (found < expected.length && this.equal(item, expected[found])) found++;
    }
    return found === expected.length;
  }

  #arrays(actual: unknown[], expected: unknown[]): boolean {
    if (!this.#sizesFit(actual.length, expected.length)) return false;
    if (this.strength === 'partial') return this.#containsInOrder(actual.filter(always), expected.filter(always));
    for (let index = 0; index < actual.length; index++) {
      if (!(index in actual && index in expected)) return this.#sparseArrays(actual, expected);
      if (!this.equal(actual[index], expected[index])) return false;
    }
    return true;
  }

  #sparseArrays(actual: unknown[], expected: unknown[]): boolean {
    const indices = indicesOf(expected);
    return (
      indicesOf(actual).length === indices.length &&
      indices.every((index) => index in actual && this.equal(actual[Number(index)], expected[Number(index)]))
    );
  }

  #memory(actual: ArrayBufferView, expected: ArrayBufferView): boolean {
    if (!this.#sizesFit(actual.byteLength, expected.byteLength)) return false;
    if (actual.byteLength > expected.byteLength) return this.#containsInOrder(bytesOf(actual), bytesOf(expected));
    if (this.strength === 'loose' && typedArrayKind(actual)?.startsWith('Float')) {
      return (actual as Float64Array).every((item, index) => item === (expected as Float64Array)[index]);
    }
    return native.compare(bytesOf(actual), bytesOf(expected)) === 0;
  }

  /** A Set counts as a Map from each item to itself. Entries pair off by identical key, or else by search. */
  #collections(actual: Collection, expected: Collection): boolean {
    if (!this.#sizesFit(actual.size, expected.size)) return false;
    const sameValue = (actualKey: unknown, expectedKey: unknown) =>
      !('get' in actual && 'get' in expected) || this.equal(actual.get(actualKey), expected.get(expectedKey));
    const unmatched = new Set(expected.keys());
    const spare = [...actual.keys()].filter(
      (key) => !(unmatched.has(key) && sameValue(key, key) && unmatched.delete(key)),
    );
    for (const key of spare) {
      for (const candidate of unmatched) {
        if (this.equal(key, candidate) && sameValue(key, candidate) && unmatched.delete(candidate)) break;
      }
    }
    return unmatched.size === 0;
  }

  #errors(actual: Fields, expected: Fields): boolean {
    const isPartial = this.strength === 'partial';
    const agree = (key: string) =>
      (isPartial && (expected[key] === undefined || (key === 'message' && expected[key] === ''))) ||
      this.equal(actual[key], expected[key]);
    if (!['message', 'name'].every(agree)) return false;
    if (!profile.deepEqualComparesCauses) return true;
    const causeCount = (error: object) => Number(hasOwnProperty.call(error, 'cause'));
    return ['cause', 'errors'].every(agree) && this.#sizesFit(causeCount(actual), causeCount(expected));
  }
}

const always = () => true;
const isSymbol = (key: PropertyKey) => typeof key === 'symbol';

export const isDeepEqual = (actual: unknown, expected: unknown, strength: Strength): boolean =>
  new Comparison(strength).equal(actual, expected);

export const isDeepStrictEqual = (actual: unknown, expected: unknown): boolean =>
  isDeepEqual(actual, expected, 'strict');
