// What searching a text with a regular expression takes.

import { getter, isOrdinary, lengthOf } from './sizes';

const { apply } = Reflect;
const { hasOwnProperty } = Object.prototype;
const { includes } = String.prototype;
const sourceOf = getter<string>(RegExp.prototype, 'source');
const [isGlobal, isMultiline, isSticky] = ['global', 'multiline', 'sticky'].map((flag) =>
  getter<boolean>(RegExp.prototype, flag),
);
const { exec } = RegExp.prototype;
const shortestRisk = 16;
const longText = 1000;
const stepsPerCharacter = 0.4;

/** Whether it is a regular expression that may try at every place of a text that is not short. */
function roams(pattern: unknown, text: unknown): pattern is RegExp {
  if (typeof text !== 'string' || text.length < shortestRisk || !isOrdinary(pattern)) return false;
  try {
    return apply(hasOwnProperty, pattern, ['lastIndex']) && !isSticky(pattern);
  } catch {
    return false; // It only looks like one.
  }
}

/** The steps of a search that failed. One that may have matched gives `ifGlobal`, a global pattern's steps a character. */
export function scanning(pattern: unknown, text: unknown, ifGlobal?: number, mayRepeat = true): number {
  if (!roams(pattern, text) || (sourceOf(pattern)[0] === '^' && !isMultiline(pattern))) return 0;
  const length = lengthOf(text);
  if (ifGlobal === undefined) return length * stepsPerCharacter;
  if (isGlobal(pattern)) return length * ifGlobal;
  // Only searching again tells how far it went. That would undo what a callback has left in `RegExp.$1`.
  return length < longText || !mayRepeat ? 0 : (apply(exec, pattern, [text])?.index ?? length) * stepsPerCharacter;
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
