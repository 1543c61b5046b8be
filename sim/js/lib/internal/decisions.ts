// What code passes its values through while a search watches its decisions. See sim/js/counting/decision_sites.cpp.
// Each function gives its value back, and notes a number that is the same over any range of values in which the
// operation only rises or only falls.

const { floor, imul, max, min, PI } = Math;
const { isArray } = Array;
const { apply } = Reflect;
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

// Each operation whose right side is being worked out: its site, and its left side. A throw leaves some behind.
const pending: unknown[] = [];
let top = 0;

function takeLeft(site: number): unknown {
  while (top > 0 && pending[(top -= 2)] !== site) continue;
  return pending[top + 1];
}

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

const watchers = {
  // Each of the four after this takes the right side that goes with it.
  left(site: number, value: unknown) {
    pending[top++] = site;
    return (pending[top++] = value);
  },
  below(site: number, right: unknown) {
    order(site, takeLeft(site), right);
    return right;
  },
  above(site: number, right: unknown) {
    order(site, right, takeLeft(site));
    return right;
  },
  equal(site: number, right: unknown) {
    const left = takeLeft(site);
    if (isNumeric(left) && isNumeric(right)) {
      equate(site, left, right);
    } else {
      cover(site, +(left === right));
      noteValue(site, left);
      noteValue(site, right);
    }
    return right;
  },
  modulo(site: number, right: unknown) {
    const left = timeOf(takeLeft(site));
    if (isNumeric(left) && isNumeric(right)) noteValue(site, floor(toNumber(left) / toNumber(right)));
    return right;
  },

  test(site: number, value: unknown) {
    if (isNumeric(value)) equate(site, value, 0);
    else cover(site, value ? 1 : 0);
    return value;
  },
  sign(site: number, value: unknown) {
    if (isNumeric(value)) note(site, +(value < 0));
    return value;
  },
  angle(site: number, value: unknown) {
    if (typeof value === 'number') note(site, floor(value / (PI / 2)) | 0);
    return value;
  },
  bits(site: number, value: unknown) {
    noteValue(site, typeof value === 'number' ? value | 0 : value);
    return value;
  },
  key(site: number, value: unknown) {
    noteValue(site, value);
    return value;
  },
  sought(site: number, value: unknown) {
    const mostItems = 16;
    if (!isArray(value)) noteValue(site, value);
    else for (let index = 0; index < min(value.length, mostItems); index++) noteValue(site, value[index]);
    return value;
  },
  date(site: number, value: unknown) {
    noteValue(site, timeOf(value));
    return value;
  },
};

export function watchDecisions(memory: ArrayBuffer): void {
  digest = new Int32Array(memory);
  Object.assign(__steps, watchers);
}
