// What each operator makes of its operands.
import {
  added,
  bend,
  curveOf,
  curveOfOperand,
  isCurved,
  mark,
  multiplied,
  noteCuts,
  noteMeeting,
  noteTurns,
  type Pair,
} from './decision_curves';
import { cover, decide, equate, hashOfNumber, isNumeric, note } from './decision_digest';
import { isObject, noteContents, noteValue, timeOf } from './decision_values';

const { floor, trunc } = Math;
const { isArray } = Array;
const toNumber = Number;

/** `literals` has a bit for each side that is one. */
export type Operator = (site: number, left: unknown, right: unknown, literals?: number) => void;

function numberOf(site: number, value: unknown): unknown {
  if (typeof value !== 'string') return typeof value === 'boolean' || value === null ? toNumber(value) : timeOf(value);
  noteCuts(site, value);
  return toNumber(value);
}

/** For an operator that makes numbers of its operands. */
const onNumbers =
  (operate: (site: number, pair: Pair) => void): Operator =>
  (site, one, other, literals = 0) => {
    const left = numberOf(site, one);
    const right = numberOf(site, other);
    if (!isNumeric(left) || !isNumeric(right)) return (noteContents(site, one), noteContents(site, other));
    const ofLeft = literals & 1 ? undefined : curveOfOperand(site, 0, left);
    operate(site, { left, right, ofLeft, ofRight: literals & 2 ? undefined : curveOfOperand(site, 1, right) });
  };

const orderNumbers = onNumbers((site, pair) => {
  decide(site, +(pair.left < pair.right));
  noteMeeting(site, pair);
});

export const order: Operator = (site, less, more, literals) => {
  if (typeof less === 'number' && typeof more === 'number' && !isCurved) return decide(site, +(less < more));
  if (typeof less !== 'string' || typeof more !== 'string') return orderNumbers(site, less, more, literals);
  noteValue(site, less);
  noteValue(site, more);
};

/** For `Math.min` and `Math.max`. */
export function rank(site: number, pair: Pair): void {
  decide(site, +(roughSign(toNumber(pair.left) - toNumber(pair.right)) < 0));
  noteMeeting(site, pair);
}

export const reverseOrder: Operator = (site, more, less, literals = 0) =>
  order(site, less, more, (literals >> 1) | ((literals & 1) << 1));

const equateNumbers = onNumbers((site, pair) => {
  equate(site, pair.left, pair.right);
  noteMeeting(site, pair);
});

export const compare: Operator = (site, left, right, literals) => {
  if (isNumeric(left) && isNumeric(right))
    return isCurved ? equateNumbers(site, left, right, literals) : equate(site, left, right);
  cover(site, +(left === right));
  noteSide(site, left, right);
  noteSide(site, right, left);
};

// `==` converts an object that it holds against a number or text.
function noteSide(site: number, side: unknown, other: unknown): void {
  if (!isObject(side)) noteValue(site, side);
  else if (!isObject(other) && other !== null && other !== undefined) noteItself(site, side);
}

/** A value that is made text of, as a key is. */
export const noteItself = (site: number, value: unknown): void =>
  isArray(value) ? noteContents(site, value) : noteValue(site, timeOf(value));

/** Two spans that are as long as each other differ in their last bits, by where they begin. */
export const roughSign = (value: number): number => +(value > 1e-9) - +(value < -1e-9);

export function noteTest(site: number, value: unknown): void {
  if (!isNumeric(value)) return cover(site, +!value);
  equate(site, value, 0);
  noteTurns(site, curveOf(value));
}

/** Big integers keep their precision, so that a result is known again. */
function exactly({ left, right }: Pair, operate: (left: number, right: number) => number): number {
  const isExact = typeof left === typeof right && right != 0;
  return isExact ? operate(left, right) : operate(toNumber(left), toNumber(right));
}

const sum = (operate: (left: number, right: number) => number): Operator =>
  onNumbers((site, pair) => mark(exactly(pair, operate), added(site, pair)));

const addNumbers = sum((left, right) => left + right);
export const subtract = sum((left, right) => left - right);

// Joined text holds its numbers as they were.
export const add: Operator = (site, left, right, literals) =>
  isNumeric(left) && isNumeric(right) ? addNumbers(site, left, right, literals) : undefined;

export const multiply = onNumbers((site, pair) => {
  const product = exactly(pair, (left, right) => left * right);
  mark(product, multiplied(site, pair));
});

// These have a second site, for what one operand does alone.

export const divide = onNumbers((site, pair) => {
  const quotient = exactly(pair, (left, right) => left / right);
  note(site, +(pair.right < 0));
  mark(quotient, multiplied(site, pair));
  bend(site + 1, pair.right, quotient, pair.ofRight);
  if (typeof quotient === 'bigint') bend(site + 1, pair.left, quotient, pair.ofLeft);
});

export const power = onNumbers((site, pair) => {
  const result = toNumber(pair.left) ** toNumber(pair.right);
  note(site, pair.left < 0 ? hashOfNumber(pair.right) | 1 : 0);
  mark(result, multiplied(site, pair));
  bend(site + 1, pair.left, result, pair.ofLeft);
  bend(site + 1, pair.right, result, pair.ofRight);
});

export const remainder = onNumbers((site, pair) => {
  const curve = added(site, pair);
  note(site, hashOfNumber(floor(toNumber(pair.left) / toNumber(pair.right))));
  noteTurns(site, curve);
  mark(
    exactly(pair, (left, right) => left % right),
    curve,
  );
});

export const combineBits: Operator = (site, left, right) => {
  noteItself(site, typeof left === 'number' ? trunc(left) : left);
  noteItself(site, typeof right === 'number' ? trunc(right) : right);
};

/** `value | 0` and `~value`. */
export const truncate = onNumbers((site, { left, ofLeft }) => {
  const value = toNumber(left);
  note(site, floor(value / 2 ** 31));
  bend(site, left, value | 0, ofLeft);
  bend(site, left, ~value, ofLeft);
});
