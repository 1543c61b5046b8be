// Writes the digest of sim/core/decisions.h. What is noted must only rise or only fall with a reading of the clock, for
// as long as all that was noted before stays the same. Then two runs with one digest have it for all readings between.

const { imul } = Math;
const { charCodeAt } = String.prototype;
const { apply } = Reflect;
const toNumber = Number;

export let digest: Int32Array;
/** Where its fields begin. */
export const [outcomes, sides, rare, seen, operands, varying, printsTimes, isTooMuch] = [
  0, 1, 2, 3, 67, 1091, 1107, 1108,
];

export const useDigest = (memory: ArrayBuffer): void => void (digest = new Int32Array(memory));

export const mix = (hash: number, number: number): number => imul((hash ^ (hash >>> 15)) + number, 0x9e3779b1);

export const slots = 1 << 14;
export const slotOf = (site: number): number => site & (slots - 1);

// A site that is passed more often is part of a long computation. Unless it compares, its operands are then noted
// as they are, which is quick.
const mostPasses = 100_000;
const passes = new Int32Array(slots);
export const isSpent = (site: number): boolean => passes[slotOf(site)] > mostPasses;
export const watches = (site: number): boolean => !isSpent(site) && ++passes[slotOf(site)] <= mostPasses;

const mostRarePasses = 2;
const rareNotes = new Int32Array(slots);

export function note(site: number, outcome: number): void {
  digest[outcomes] = mix(mix(digest[outcomes], site), outcome);
  const slot = slotOf(site);
  const before = rareNotes[slot];
  const isRare = passes[slot] <= mostRarePasses;
  if (isRare || before !== 0) digest[rare] += (rareNotes[slot] = isRare ? mix(before + site, outcome) : 0) - before;
}

export function cover(site: number, outcome: number): void {
  const bit = mix(mix(0, site), outcome) >>> 21;
  digest[seen + (bit >> 5)] |= 1 << bit;
}

export function decide(site: number, outcome: number): void {
  note(site, outcome);
  cover(site, outcome);
}

export function equate(site: number, one: number, other: number): void {
  note(site, +(one == other));
  cover(site, one == other ? 1 : one < other ? 0 : 2);
  digest[sides] = mix(digest[sides], +(one < other));
}

let itemsLeft = 30_000_000;

/** Whether so many more items or characters may be read. If not, the search is incomplete. */
export function affords(items: number): boolean {
  if ((itemsLeft -= items) < 0) digest[isTooMuch] = 1;
  return itemsLeft >= 0;
}

export const isNumeric = (value: unknown): value is number => typeof value === 'number' || typeof value === 'bigint';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);
const lowBits = 2n ** 30n;

export function hashOfNumber(value: number | bigint): number {
  double[0] = toNumber(value);
  const hash = mix(halves[0], halves[1]);
  return typeof value === 'bigint' ? mix(hash, toNumber(value % lowBits)) : hash;
}

const shortText = 64;
const longTexts: Record<number, [text: string, hash: number] | undefined> = Object.create(null) as never;

export function hashOfText(site: number, text: string): number {
  const isLong = text.length > shortText;
  const last = isLong ? longTexts[site] : undefined;
  if (last?.[0] === text) return last[1];
  if (isLong && !affords(text.length / 4)) return 0;
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = mix(hash, apply(charCodeAt, text, [at]));
  if (isLong) longTexts[site] = [text, hash];
  return hash;
}
