// What searching a text with a regular expression takes.

import { getter, hasOwn, isOrdinary, lengthOf } from './sizes';

const { apply, set } = Reflect;
const { includes } = String.prototype;
const sourceOf = getter<string>(RegExp.prototype, 'source');
const [isGlobal, isMultiline, isSticky] = ['global', 'multiline', 'sticky'].map((flag) =>
  getter<boolean>(RegExp.prototype, flag),
);
const { exec } = RegExp.prototype;
const { add, delete: remove } = WeakSet.prototype;
const { min } = Math;
export const shortestRisk = 16;
const longText = 1000;
export const stepsPerCharacter = 0.4;

/** Whether it is a regular expression that may try at every place of a text that is not short. */
function roams(pattern: unknown, text: unknown): pattern is RegExp {
  if (typeof text !== 'string' || text.length < shortestRisk || !isOrdinary(pattern)) return false;
  try {
    return hasOwn(pattern, 'lastIndex') && !isSticky(pattern);
  } catch {
    return false; // It only looks like one.
  }
}

const isAnchored = (pattern: RegExp): boolean =>
  sourceOf(pattern)[0] === '^' && !isMultiline(pattern) && !apply(includes, sourceOf(pattern), ['|']);

/** The steps of a search that failed. */
export const scanning = (pattern: unknown, text: unknown): number =>
  roams(pattern, text) && !isAnchored(pattern) ? lengthOf(text) * stepsPerCharacter : 0;

/** Searches from the start, and says how far it has gone at that many matches. It changes `RegExp.$1`. */
function distanceTo(matches: number, pattern: RegExp, text: string): number {
  const { lastIndex } = pattern;
  if (typeof lastIndex !== 'number' || !set(pattern, 'lastIndex', 0)) return text.length;
  let match: RegExpExecArray | null = null;
  for (let count = 0; count < matches && (match = apply(exec, pattern, [text]));) count++;
  pattern.lastIndex = lastIndex;
  return match ? match.index : text.length;
}

/** The steps of a search that found a match. Only searching again tells how far it went. */
export const findingFirst = (pattern: unknown, text: unknown): number =>
  lengthOf(text) >= longText && scanning(pattern, text) > 0
    ? distanceTo(1, pattern as RegExp, text as string) * stepsPerCharacter
    : 0;

export const findsAll = (pattern: unknown, text: unknown): pattern is RegExp =>
  roams(pattern, text) && isGlobal(pattern);

let matchesPerCharacter = 0;

/** Comes before a `replace`, which then sets `RegExp.$1` anew. The first few matches stand for the rest. */
export function sampleMatches(pattern: unknown, text: unknown): void {
  const sample = 8;
  const densest = 0.25;
  const isWorthIt = lengthOf(text) >= longText && findsAll(pattern, text);
  matchesPerCharacter = isWorthIt ? min(sample / distanceTo(sample, pattern, text as string), densest) : densest;
}

export const replacingAll = (text: unknown): number =>
  lengthOf(text) * (stepsPerCharacter + matchesPerCharacter * 12.5);

// A global pattern pays for its first match, and for the rest of the text if it is asked for a second.
const begun = new WeakSet<object>();

/** The steps of an `exec` that is about to be made. */
export function executing(pattern: unknown, text: string): number {
  if (!roams(pattern, text)) return 0;
  if (!startsAfresh(pattern, text)) return apply(remove, begun, [pattern]) ? scanning(pattern, text) : 0;
  watchForBacktracking(pattern, text);
  if (isGlobal(pattern)) apply(add, begun, [pattern]);
  return findingFirst(pattern, text);
}

const repeatsGroup = (source: string): boolean =>
  apply(includes, source, [')*']) || apply(includes, source, [')+']) || apply(includes, source, ['){']);

/** One that goes on from an earlier match would be measured from the start again. */
const startsAfresh = (pattern: unknown, text: unknown): pattern is RegExp =>
  roams(pattern, text) && !(isGlobal(pattern) && pattern.lastIndex !== 0);

export function watchForBacktracking(pattern: unknown, text: unknown): void {
  if (!startsAfresh(pattern, text) || !repeatsGroup(sourceOf(pattern))) return;
  require<typeof import('./backtracking')>('./backtracking').chargeBacktracking(pattern, text as string);
}
