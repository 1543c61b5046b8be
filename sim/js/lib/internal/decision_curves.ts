// Follows numbers that do not run straight with the clock. A rounded one still only rises or only falls, but it may turn
// round once it meets another that varies, as in `ms - Math.floor(ms / 4) * 4`; so may a product of two that vary.
// Where such a number is tested, what it was made from is noted. That costs many runs, so only the sites count at which
// the search has seen operands vary (sim/explore/window_search.h). A number is known by its size, wherever it is kept.
import { digest, hashOfNumber, hashOfText, mix, note, operands, varying } from './decision_digest';

export interface Curve {
  /** While this hash stays the same, the number runs straight. */
  cause: number;
  turns: boolean;
  /** Of a product, whose sign stays the same while this does. */
  signs?: number;
}

const { abs } = Math;
const { apply } = Reflect;
const { get, set } = Map.prototype;
const { exec } = RegExp.prototype;
const toNumber = Number;

const curves = new Map<number, Curve>();
let hasTurns = false;
// Of all the text that hangs on the clock and has been cut into pieces, or written out as bytes.
let cuts = 0;
let bytes = 0;
let isLiteral = false;

/** Whether the search knows of a curve. Until then, sums need no watching. */
export let isCurved = false;

const places = 256; // For curves, and as many again for meetings.

export function startCurves(): void {
  for (let word = 0; word < places / 32; word++) isCurved ||= digest[varying + word] !== 0;
}

function bothVary(place: number, one: number, other: number): boolean {
  const at = operands + 2 * place;
  digest[at] = mix(digest[at], one);
  digest[at + 1] = mix(digest[at + 1], other);
  return (digest[varying + (place >> 5)] & (1 << place)) !== 0;
}

const varies = (site: number, hash: number): boolean => bothVary(site % places, hash, hash);
const meet = (site: number, one: number, other: number): boolean =>
  bothVary(places + (site % places), hashOfNumber(one), hashOfNumber(other));

export const curveOf = (value: number): Curve | undefined =>
  isCurved && !isLiteral ? (apply(get, curves, [abs(toNumber(value))]) as Curve | undefined) : undefined;

const straight: Record<number, number | undefined> = Object.create(null) as never;

/** An operand that had no curve and has not changed still has none, though another number has come to have its size. */
export function curveOfOperand(site: number, side: 0 | 1, value: number): Curve | undefined {
  const at = 2 * site + side;
  if (!isCurved || straight[at] === value) return undefined;
  const curve = curveOf(value);
  straight[at] = curve ? undefined : value;
  return curve;
}

/** A literal has no curve, whichever number has its size. */
export const noteLiteral = (is: boolean): void => void (isLiteral = is);

const unsigned = (curve?: Curve): Curve | undefined => curve && { cause: curve.cause, turns: curve.turns };

const joined = (one: Curve | undefined, other: Curve | undefined): Curve | undefined =>
  one && other ? { cause: mix(one.cause, other.cause), turns: one.turns || other.turns } : unsigned(one ?? other);

export function mark(value: number, curve: Curve | undefined): void {
  if (!curve) return;
  hasTurns ||= curve.turns;
  // The last that made a number stands for any before it.
  if (curve.turns || !curveOf(value)?.turns) apply(set, curves, [abs(toNumber(value)), curve]);
}

/** For a function that only rises or only falls. */
export function bend(site: number, input: number, result: number, curve = curveOf(input)): void {
  const isBent = varies(site, hashOfNumber(input));
  if (isBent || curve)
    mark(result, curve?.turns ? unsigned(curve) : joined(curve, { cause: hashOfNumber(result), turns: false }));
}

export interface Pair {
  left: number;
  right: number;
  ofLeft?: Curve;
  ofRight?: Curve;
}

/** The curve of their sum or difference. */
export function added(site: number, { left, right, ofLeft, ofRight }: Pair): Curve | undefined {
  const doMeet = isCurved && meet(site, left, right);
  const curve = joined(ofLeft, ofRight);
  return curve && doMeet ? { cause: curve.cause, turns: true } : curve;
}

const signOf = (value: number, curve?: Curve): number =>
  curve?.turns ? (curve.signs ?? curve.cause) : +(value > 0) - +(value < 0);

/** For where one is compared with the other. */
export function noteMeeting(site: number, pair: Pair): void {
  const curve = added(site, pair);
  const signs = (
    pair.right == 0 && !pair.ofRight ? pair.ofLeft : pair.left == 0 && !pair.ofLeft ? pair.ofRight : undefined
  )?.signs;
  if (curve?.turns) note(site, signs ?? curve.cause);
}

/** The curve of their product, quotient or power. */
export function multiplied(site: number, { left, right, ofLeft, ofRight }: Pair): Curve | undefined {
  const [one, other] = [hashOfNumber(left), hashOfNumber(right)];
  const own = bothVary(site % places, one, other) ? { cause: mix(one, other), turns: true } : undefined;
  const curve = joined(own, joined(ofLeft, ofRight));
  return curve && { ...curve, signs: mix(signOf(left, ofLeft), signOf(right, ofRight)) };
}

/** For where a number is tested. */
export function noteTurns(site: number, curve: Curve | undefined): void {
  if (curve?.turns) note(site, curve.cause);
}

export function cut(site: number, text: string): void {
  const hash = hashOfText(site, text);
  if (varies(site, hash)) cuts = mix(cuts, hash);
}

export function encode(site: number, text: string): void {
  const hash = hashOfText(site, text);
  if (varies(site, hash)) bytes = mix(bytes, hash);
}

/** For where bytes are tested, which may have come back. */
export const noteBytes = (site: number): void => (bytes === 0 ? undefined : note(site, bytes));

const numerals = /\d+(?:\.\d+)?/g;
const digit = /\d/;

export function noteTurnsInText(site: number, text: string): void {
  if (!hasTurns) return;
  for (let found; (found = apply(exec, numerals, [text]) as string[] | null);) {
    noteTurns(site, curveOf(toNumber(found[0])));
  }
}

/** For where text is tested, which may be a piece of a time. */
export function noteCuts(site: number, text: string): void {
  if (cuts !== 0 && apply(exec, digit, [text])) note(site, cuts);
}

export const hasTurningNumbers = (): boolean => hasTurns;
