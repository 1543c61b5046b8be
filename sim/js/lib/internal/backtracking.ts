// How long a regular expression with a repeated group takes, which can be exponential in its input.
//
// V8 does not report its backtracks, but it can be told to give up after some number. A copy of the pattern that also
// matches at the end of any text fails only by giving up, so raising that number until it matches measures the work.

import { charge } from './work';

const { exec } = RegExp.prototype;
const fewestWorthCharging = 2 ** 14;
const stepsPerBacktrack = 10;

const copies = new Map<string, RegExp>();

function finishesWithin(pattern: RegExp, text: string, backtracks: number): boolean {
  const key = `${backtracks}/${pattern.source}/${pattern.flags}`;
  const copy =
    copies.get(key) ?? binding('realm').limitedRegExp(`(?:${pattern.source})|(?![\\s\\S])`, pattern.flags, backtracks);
  copies.set(key, copy);
  return Reflect.apply(exec, copy, [text]) !== null;
}

/** Comes before the match itself, so that one which would never end reaches the limit on steps. */
export function chargeBacktracking(pattern: RegExp, text: string): void {
  for (let limit = fewestWorthCharging; limit < 2 ** 32 && !finishesWithin(pattern, text, limit); limit *= 2) {
    charge(limit * stepsPerBacktrack);
  }
}
