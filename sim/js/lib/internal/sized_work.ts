// What instrumented code passes a value through, when its size says what an expression cost. See
// sim/js/counting/measure_sites.cpp. The rates are nanoseconds, as measured in Node 24.

import { charge, watchForBacktracking } from './builtin_work';
import { atStart } from './loader';

const { defineProperty } = Reflect;
const { log2, max, min } = Math;
const { isArray } = Array;
const { keys } = Object;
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

const measures = {
  sum: (value: unknown) => arithmetic(value, adding),
  product: (value: unknown) => arithmetic(value, multiplyingBy),
  quotient: (value: unknown) => arithmetic(value, dividing),
  power: (value: unknown) => arithmetic(value, raising),
  operand(value: unknown) {
    if (typeof value === 'bigint') operand = words(value);
    return value;
  },

  copy(made: object) {
    const fewestSlowKeys = 128; // V8 copies a smaller object in one piece.
    const size = isArray(made) ? made.length : keys(made).length;
    charge(isArray(made) || size < fewestSlowKeys ? size * 2 : size * 100);
    return made;
  },

  pattern: (receiver: unknown) => (pattern = receiver),
  subject(text: unknown) {
    const receiver = pattern;
    pattern = undefined;
    watchForBacktracking(receiver, text);
    return text;
  },

  /** For counters inside `with`. */
  lend: () => void defineProperty(booleans, '__steps', { value: __steps, configurable: true }),
};

export const addMeasures = (): void => atStart(() => void Object.assign(__steps, measures));
