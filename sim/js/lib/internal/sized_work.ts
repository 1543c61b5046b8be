// What instrumented code passes a value through, when its size says what an expression cost. See
// sim/js/counting/measure_sites.cpp. The rates are nanoseconds, as measured in Node 24.

import { mendMessage } from './error_messages';
import { atStart } from './loader';
import { executing, shortestRisk } from './regexp_work';
import {
  bytesOfView,
  copying,
  fewestAddedKeys,
  fewestHashedKeys,
  hasOwn,
  isMap,
  isOrdinary,
  isTyped,
  justMade,
  keyCountOf,
  layoutOf,
  lengthJustMade,
  lengthOf,
  mostSmallItems,
  noteLayout,
  perKey,
  reach,
  sizeOf,
} from './sizes';
import { charge } from './work';

const { apply, defineProperty, setPrototypeOf } = Reflect;
const { __lookupGetter__: getterOf } = Object.prototype as Record<string, Callback>;
const realGlobal = globalThis;
const { get, set } = WeakMap.prototype;
const { log2, max, min } = Math;
const { isArray } = Array;
const booleans = Boolean.prototype;

const oneWord = 2n ** 64n;
const words = (value: bigint): number => (value < oneWord && value > -oneWord ? 1 : binding('realm').wordsIn(value));

/** V8 goes from long multiplication to Karatsuba's and then to Fourier transforms. */
function multiplying(one: number, other: number): number {
  const shorter = max(min(one, other), 1);
  return max(one, other) * (shorter < 20 ? 1.5 * shorter : min(5 * shorter ** 0.585, 30 * log2(shorter)));
}

// What was evaluated just before: the right side of an operator, and a receiver of `exec` that has no path.
let operand = 1;
let pattern: unknown;
const notePattern = (receiver: unknown) => (pattern = receiver);

// Looking at each insertion would take longer than the insertion, so one stands for this many.
const sample = 31;
let insertions = 0;
let stores = 0;
let storesPerLook = sample;
const longRun = 1000;
let shortSpreads = 0;

let hasUsedWith = false;

function arithmetic(value: unknown, cost: (result: number) => number): unknown {
  const stepsOfAny = 10;
  if (typeof value === 'bigint') charge(stepsOfAny + cost(words(value)));
  return value;
}

const adding = (result: number) => result;
const multiplyingBy = (result: number) => multiplying(result - operand, operand);
// A remainder is taken to be as long as its quotient, which it is after a product of two remainders.
const dividing = (result: number) => 3 * multiplying(result, operand);
const raising = (result: number) => multiplying(result / 2, result / 2);

export const printingBigInt = (value: unknown): number =>
  typeof value === 'bigint' ? 8 * multiplying(words(value), words(value)) : 0;

const chargedAt =
  (steps: (value: unknown) => number) =>
  (value: unknown): unknown => (charge(steps(value)), value);

// Larger memory is mapped, and not touched until it is used.
const asked = (length: unknown): number => (typeof length === 'number' ? min(length, 2 ** 20) : 0);
const spreading = (list: unknown): number => 2 * (lengthOf(list) || sizeOf(list));
/** A large table misses the processor's caches. */
const missing = (entries: number): number => (entries > mostSmallItems ? 60 : 0);

// Finding the source of fewer items than this would take longer than copying them.
const fewestTraced = 20;

function copyingItems(length: number, path: unknown[]): number {
  const source = length < fewestTraced ? undefined : reach(path);
  if (isMap(source)) return length * 2 + min(sizeOf(source), length) * 20;
  if (lengthOf(source) !== length) return length * 2;
  return typeof source === 'string' ? length * 6 : copying(length);
}

function copyingKeys(made: object, path: unknown[]): number {
  const size = keyCountOf(made);
  if (size < fewestTraced) return size * 2;
  const source = reach(path);
  const own = layoutOf(made, size, true);
  const sourceSize = keyCountOf(source);
  const layout = sourceSize > 0 ? layoutOf(source, sourceSize) : own;
  // V8 copies a large shape quickly only if it has seen that very shape here before.
  const isNewShape = size >= fewestHashedKeys && size !== sourceSize;
  return size * perKey(layout, isNewShape ? 100 : 2, 100, 0.5);
}

// Of each table that has grown, roughly.
const keyCounts = new WeakMap<object, number>();

/** What a store takes beyond the look-up. Nothing but a new name in a large object takes much. */
function addingKey(table: unknown, key: string): number {
  if (!isOrdinary(table) || isTyped(table) || hasOwn(table, key) || +key >= 0) return 0;
  const before = apply(get, keyCounts, [table]) as number | undefined;
  const count = before === undefined ? keyCountOf(table) : before + sample;
  if (count < fewestAddedKeys) return 0;
  apply(set, keyCounts, [table, count]);
  noteLayout(table, 'hashed');
  return 40 + 3 * missing(count);
}

// Looks grow rarer in a loop that adds nothing.
function lookAtStore(table: unknown, key: string): void {
  const steps = addingKey(table, key);
  charge(stores * steps);
  storesPerLook = steps > 0 ? sample : min(storesPerLook + 1, 16 * sample);
  stores = 0;
}

const measures = {
  __proto__: Int32Array.prototype,

  sum: (value: unknown) => arithmetic(value, adding),
  product: (value: unknown) => arithmetic(value, multiplyingBy),
  quotient: (value: unknown) => arithmetic(value, dividing),
  power: (value: unknown) => arithmetic(value, raising),
  operand(value: unknown) {
    if (typeof value === 'bigint') operand = words(value);
    return value;
  },

  copy(made: object, ...path: unknown[]) {
    charge(isArray(made) ? copyingItems(justMade(made.length), path) : copyingKeys(made, path));
    return made;
  },
  listed: chargedAt((object) => {
    const size = keyCountOf(object);
    return size * perKey(layoutOf(object, size), 0, 60, 12);
  }),
  spread: chargedAt(spreading),
  spreadInto(result: unknown, ...path: unknown[]) {
    // Following a path takes longer than spreading a few items, so a long run of those is only sampled.
    if (path.length > 1 && shortSpreads > longRun && ++shortSpreads % sample !== 0) return result;
    const steps = spreading(reach(path));
    if (path.length > 1) shortSpreads = steps < 2 * fewestTraced ? min(shortSpreads + 1, longRun + 1) : 0;
    charge(steps);
    return result;
  },
  appended(text: unknown) {
    // The pieces of a long text outlive the young generation, so the collector copies each.
    if (typeof text === 'string' && text.length > 2 ** 17) charge(50);
    return text;
  },
  stored(key: unknown, ...path: unknown[]) {
    if (typeof key === 'string' && ++stores >= storesPerLook) lookAtStore(reach(path), key);
    return key;
  },

  // Each is given a built-in that is to be called back, and the steps for one item.
  over: (callback: unknown, steps: number, ...path: unknown[]) => (charge(steps * lengthOf(reach(path))), callback),
  overLatest: (callback: unknown, steps: number) => (charge(steps * lengthJustMade()), callback),

  // Each is given a constructor's argument.
  array: chargedAt((length) => copying(asked(length))),
  memory: chargedAt(
    (source) => asked(source) * 0.12 + (isTyped(source) ? bytesOfView(source) * 0.1 : lengthOf(source) * 3),
  ),
  collection: chargedAt((source) => {
    const size = lengthOf(source) || sizeOf(source);
    return size * (25 + missing(size));
  }),
  grown(collection: unknown) {
    insertions = (insertions + 1) % sample;
    if (insertions === 0) charge(sample * missing(sizeOf(collection)));
    return collection;
  },

  pattern: notePattern,
  newPattern: notePattern,
  subject(text: unknown, ...path: unknown[]) {
    if (typeof text === 'string' && text.length >= shortestRisk)
      charge(executing(path.length > 0 ? reach(path) : pattern, text));
    return text;
  },

  /** Whether a name that the file does not declare can be read again without running a getter or a trap. */
  isVariable: (name: string) => !hasUsedWith && apply(getterOf, realGlobal, [name]) === undefined,
  caught: mendMessage,

  /** For counters inside `with`. */
  lend() {
    hasUsedWith = true;
    defineProperty(booleans, '__steps', { value: __steps, configurable: true });
  },
};

// Inheriting them is quicker for each run than copying them.
export const addMeasures = (): void => atStart(() => void setPrototypeOf(__steps, measures));
