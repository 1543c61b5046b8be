// What searching a text with a regular expression takes.

import { getter, isOrdinary, lengthOf } from './sizes';

const { apply } = Reflect;
const { hasOwnProperty } = Object.prototype;
const { includes } = String.prototype;
const sourceOf = getter<string>(RegExp.prototype, 'source');
const [isGlobal, isMultiline, isSticky] = ['global', 'multiline', 'sticky'].map((flag) =>
  getter<boolean>(RegExp.prototype, flag),
);
const shortestRisk = 16;

/** Whether it is a regular expression that may try at every place of a text that is not short. */
function roams(pattern: unknown, text: unknown): pattern is RegExp {
  if (typeof text !== 'string' || text.length < shortestRisk || !isOrdinary(pattern)) return false;
  try {
    return apply(hasOwnProperty, pattern, ['lastIndex']) && !isSticky(pattern);
  } catch {
    return false; // It only looks like one.
  }
}

/** The steps of going through all the text. With `ifGlobal`, a match was found, so only a global pattern went on. */
export function scanning(pattern: unknown, text: unknown, ifGlobal?: number): number {
  if (!roams(pattern, text) || (sourceOf(pattern)[0] === '^' && !isMultiline(pattern))) return 0;
  return lengthOf(text) * (ifGlobal === undefined ? 0.4 : isGlobal(pattern) ? ifGlobal : 0);
}

const repeatsGroup = (source: string): boolean =>
  apply(includes, source, [')*']) || apply(includes, source, [')+']) || apply(includes, source, ['){']);

/** One that goes on from an earlier match would be measured from the start again. */
export const startsAfresh = (pattern: unknown, text: unknown): pattern is RegExp =>
  roams(pattern, text) && !(isGlobal(pattern) && pattern.lastIndex !== 0);

export function watchForBacktracking(pattern: unknown, text: unknown): void {
  if (!startsAfresh(pattern, text) || !repeatsGroup(sourceOf(pattern))) return;
  require<typeof import('./backtracking')>('./backtracking').chargeBacktracking(pattern, text as string);
}
