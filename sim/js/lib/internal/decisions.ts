// What code passes its values through while a search watches its decisions. See sim/js/counting/decision_sites.cpp.
// Each function gives its value back, and notes a number that is the same over any range of values in which the
// operation only rises or only falls.
import { keepLeft, takeLeft } from './left_operands';
import { isOrdinary, isTyped, keys } from './sizes';
import { addToMeter } from './work';

const { floor, imul, max, min, PI } = Math;
const { isArray } = Array;
const { apply, getOwnPropertyDescriptor } = Reflect;
const { getTime } = Date.prototype;
const { charCodeAt } = String.prototype;
const toNumber = Number;

/** Laid out as in sim/core/decisions.h. */
let digest: Int32Array;
const [outcomes, sides, seen] = [0, 1, 2];

const mix = (hash: number, number: number): number => imul((hash ^ (hash >>> 15)) + number, 0x9e3779b1);

function cover(site: number, outcome: number): void {
  const bit = mix(mix(0, site), outcome) >>> 21;
  digest[seen + (bit >> 5)] |= 1 << bit;
}

function note(site: number, outcome: number): void {
  digest[outcomes] = mix(mix(digest[outcomes], site), outcome);
}

function decide(site: number, outcome: number): void {
  note(site, outcome);
  cover(site, outcome);
}

const isNumeric = (value: unknown): value is number => typeof value === 'number' || typeof value === 'bigint';

function timeOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  try {
    return apply(getTime, value, []);
  } catch {
    return value;
  }
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

function noteValue(site: number, value: unknown): void {
  if (isNumeric(value)) {
    double[0] = toNumber(value);
    note(site, mix(halves[0], halves[1]));
  } else if (typeof value === 'string') {
    const longestTime = 40;
    let hash = value.length;
    for (let at = max(value.length - longestTime, 0); at < value.length; at++) {
      hash = mix(hash, apply(charCodeAt, value, [at]));
    }
    note(site, hash);
  }
}

// A site that is passed more often is part of a long computation, which watching would slow down tenfold.
const mostPasses = 100_000;
const passes = new Int32Array(1 << 14);
const isSpent = (site: number): boolean => passes[site & (passes.length - 1)] > mostPasses;
const watches = (site: number): boolean => !isSpent(site) && ++passes[site & (passes.length - 1)] > 0;

function order(site: number, less: unknown, more: unknown): void {
  if (typeof less === 'number' && typeof more === 'number') return decide(site, +(less < more));
  const one = timeOf(less);
  const other = timeOf(more);
  if (isNumeric(one) && isNumeric(other)) return decide(site, +(one < other));
  noteValue(site, one);
  noteValue(site, other);
}

function equate(site: number, one: number, other: number): void {
  note(site, +(one == other));
  cover(site, one == other ? 1 : one < other ? 0 : 2);
  digest[sides] = mix(digest[sides], +(one < other));
}

function compare(site: number, left: unknown, right: unknown): void {
  if (isNumeric(left) && isNumeric(right)) return equate(site, left, right);
  cover(site, +(left === right));
  noteValue(site, left);
  noteValue(site, right);
}

function divide(site: number, left: unknown, right: unknown): void {
  if (isNumeric(left) && isNumeric(right)) noteValue(site, floor(toNumber(left) / toNumber(right)));
}

const mostItems = 256;

function noteItems(site: number, value: unknown): void {
  if (!isOrdinary(value) || !isArray(value)) return noteValue(site, value);
  for (let index = 0; index < min(value.length, mostItems); index++) noteValue(site, value[index]);
}

/** As deep equality sees it, nearest first. */
function noteContents(site: number, root: unknown): void {
  const found = [root];
  for (let index = 0; index < found.length; index++) {
    const value = timeOf(found[index]);
    noteValue(site, value);
    if (!isOrdinary(value) || isTyped(value)) continue;
    for (const key of keys(value)) {
      if (found.length === mostItems) break;
      found[found.length] = getOwnPropertyDescriptor(value, key)?.value;
    }
  }
}

type Watcher = (site: number, value: unknown) => unknown;

const watchers: Record<string, Watcher> = {
  // Each of the four after this takes the right side that goes with it.
  left: (site, value) => (isSpent(site) ? value : keepLeft(site, value)),
  below: (site, right) => (watches(site) && order(site, takeLeft(site), right), right),
  above: (site, right) => (watches(site) && order(site, right, takeLeft(site)), right),
  equal: (site, right) => (watches(site) && compare(site, takeLeft(site), right), right),
  modulo: (site, right) => (watches(site) && divide(site, timeOf(takeLeft(site)), right), right),

  test: (site, value) => (watches(site) && (isNumeric(value) ? equate(site, value, 0) : cover(site, +!value)), value),
  sign: (site, value) => (watches(site) && isNumeric(value) && note(site, +(value < 0)), value),
  angle: (site, value) => (watches(site) && typeof value === 'number' && note(site, floor((2 * value) / PI)), value),
  bits: (site, value) => (watches(site) && noteValue(site, typeof value === 'number' ? value | 0 : value), value),
  key: (site, value) => (watches(site) && noteValue(site, value), value),
  sought: (site, value) => (watches(site) && noteItems(site, value), value),
  contents: (site, value) => (watches(site) && noteContents(site, value), value),
  date: (site, value) => (watches(site) && noteValue(site, timeOf(value)), value),
};

export function watchDecisions(memory: ArrayBuffer): void {
  digest = new Int32Array(memory);
  addToMeter(watchers);
}
