// What instrumented code passes a value through, when its size says what an expression cost. See
// sim/js/counting/measure_sites.cpp. The rates are nanoseconds, as measured in Node 24.

import { atStart } from './loader';
import { scanning, startsAfresh, watchForBacktracking } from './regexp_work';
import { bytesOfView, copying, isHashed, isTyped, keyCountOf, lengthOf, mostSmallItems, sizeOf } from './sizes';
import { addToMeter, charge } from './work';

const { defineProperty } = Reflect;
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

// What was evaluated just before: the right side of an operator, and the receiver of `exec`.
let operand = 1;
let pattern: unknown;

let insertions = 0;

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

const measures = {
  sum: (value: unknown) => arithmetic(value, adding),
  product: (value: unknown) => arithmetic(value, multiplyingBy),
  quotient: (value: unknown) => arithmetic(value, dividing),
  power: (value: unknown) => arithmetic(value, raising),
  operand(value: unknown) {
    if (typeof value === 'bigint') operand = words(value);
    return value;
  },

  copy: chargedAt((made) => {
    if (isArray(made)) return made.length * 2;
    const size = keyCountOf(made);
    return size * (isHashed(made, size) ? 100 : 2);
  }),
  listed: chargedAt((object) => {
    const size = keyCountOf(object);
    return isHashed(object, size) ? size * 60 : 0;
  }),
  spread: chargedAt(spreading),
  spreadInto: (result: unknown, list: unknown) => (charge(spreading(list)), result),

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
    const sample = 31; // Looking at each would take longer than the insertion.
    insertions = (insertions + 1) % sample;
    if (insertions === 0) charge(sample * missing(sizeOf(collection)));
    return collection;
  },

  pattern: (receiver: unknown) => (pattern = receiver),
  subject(text: unknown) {
    const receiver = pattern;
    pattern = undefined;
    watchForBacktracking(receiver, text);
    if (startsAfresh(receiver, text)) charge(scanning(receiver, text, 0.5));
    return text;
  },

  /** For counters inside `with`. */
  lend: () => void defineProperty(booleans, '__steps', { value: __steps, configurable: true }),
};

export const addMeasures = (): void => atStart(() => addToMeter(measures));
