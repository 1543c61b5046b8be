// What code passes its values through while a search watches its decisions. See sim/js/counting/decision_sites.cpp.
// Each function takes the number of its site first, and gives its last argument back.
import { harmless, heard, kept, type Use, type Uses, usesAlone, usesOf, usesOfMethod } from './decision_calls';
import { curveOf, isCurved, mark, noteCuts, noteLiteral, startCurves } from './decision_curves';
import { isNumeric, isSpent, note, slotOf, slots, useDigest, watches } from './decision_digest';
import * as operators from './decision_operators';
import {
  authorOf,
  describe,
  isObject,
  lookUp,
  matches,
  noteContents,
  noteValue,
  wholeResultSites,
} from './decision_values';
import { keepLeft, takeLastLeft, takeLeft } from './left_operands';
import { isOrdinary, isTyped } from './sizes';
import { addToMeter } from './work';

const { getPrototypeOf } = Reflect;
const { min } = Math;
const { isArray } = Array;
const doubles = Float64Array.prototype;
const { noteItself, noteTest } = operators;

// Operators.

/** For an operand of a sum that is not watched. */
function straighten(site: number, value: unknown): void {
  if (typeof value === 'string') noteCuts(site, value);
  const curve = isNumeric(value) ? curveOf(value) : undefined;
  if (curve) note(site, curve.cause);
}

const noteOperand = (site: number, value: unknown) => (isObject(value) ? undefined : noteValue(site, value));

function left(site: number, value: unknown, noteSpent = noteOperand): unknown {
  if (watches(site)) return keepLeft(site, value);
  noteSpent(site, value);
  return value;
}

const term = (site: number, value: unknown): unknown => (isCurved ? left(site, value, straighten) : value);

const rightOf =
  (operate: operators.Operator, noteSpent = noteOperand) =>
  (site: number, literals: number, right: unknown): unknown => {
    if (isSpent(site)) {
      noteSpent(site, takeLastLeft(site));
      noteSpent(site, right);
    } else {
      operate(site, takeLeft(site), right, literals);
    }
    return right;
  };

function rightTermOf(operate: operators.Operator) {
  const watch = rightOf(operate, straighten);
  return (site: number, literals: number, right: unknown): unknown => (isCurved ? watch(site, literals, right) : right);
}

/** However often it is passed, since a wait may compare the time in each of a million rounds. */
const comparison =
  (operate: operators.Operator) =>
  (site: number, literals: number, right: unknown): unknown => {
    watches(site);
    operate(site, takeLeft(site), right, literals);
    return right;
  };

/** For `++` and `--`. */
function carry(value: unknown, from: number, to: number): void {
  if (!isCurved || typeof value !== 'number') return;
  const curve = curveOf(value + from);
  if (curve) mark(value + to, { cause: curve.cause, turns: curve.turns });
}

const single =
  (use: Use, useSpent: Use = noteOperand) =>
  (site: number, value: unknown): unknown => ((watches(site) ? use : useSpent)(site, value), value);

// A built-in that has called the function may test what it returns, or sort by it.
const noteResult: Use = (site, value) =>
  wholeResultSites[site] ? noteContents(site, value) : note(site, isNumeric(value) ? operators.roughSign(value) : 0);

// Calls and assignments. Each sets the uses of the sites after its own.

const uses: (Use | undefined)[] = new Array(slots);

function expect(site: number, expected: Uses): void {
  for (let index = 0; index < expected.length; index++) uses[slotOf(site + index)] = expected[index];
}

function use(site: number, value: unknown, isWatched: boolean): unknown {
  if (!isWatched && !isObject(value)) return (noteValue(site, value), value);
  return (uses[slotOf(site)] ?? noteContents)(site, value) ?? value;
}

const argument = (site: number, value: unknown): unknown => use(site, value, watches(site));

const receiverOf =
  (choose: (found: Uses) => Uses) =>
  (site: number, name: unknown, receiver: unknown): unknown => {
    const isWatched = watches(site);
    if (isWatched) expect(site, choose(usesOfMethod(receiver, name)));
    use(site, receiver, isWatched);
    return receiver;
  };

const method = receiverOf((found) => found);

// Only a selector could tell what these hold apart, and they are meant to be shown.
const shown = /^(textContent|innerText|nodeValue|title|value|scroll(Top|Left)|exitCode)$/;

function storing(holder: unknown, key: unknown): Use {
  if (isTyped(holder)) return getPrototypeOf(holder as object) === doubles ? kept : noteValue;
  if (isObject(key) || (key === 'length' && isArray(holder))) return noteValue;
  const property = describe(holder, key as string);
  const setter = property?.set;
  const isForeign = property === null || (setter !== undefined && authorOf(setter) !== 'program');
  return isForeign && !(typeof key === 'string' && matches(shown, key)) ? noteValue : kept;
}

function target(site: number, key: unknown, holder: unknown): unknown {
  if (watches(site)) uses[slotOf(site + 1)] = storing(holder, key);
  return holder;
}

/** For `holder.key += right`. */
function oldValue(keep: (site: number, value: unknown) => unknown) {
  return (site: number, key: unknown, holder: unknown): unknown => {
    const isTracked = !isSpent(site) && !isObject(key) && (keep !== term || isCurved);
    keep(site, isTracked || isCurved ? lookUp(holder, isObject(key) ? '' : (key as string)) : undefined);
    return holder;
  };
}

const [leftIn, termIn] = [oldValue(left), oldValue(term)];

/** Has a watcher of `holder.name` watch `holder[key]`. */
const keyed =
  (watch: (site: number, key: unknown, holder: unknown) => unknown) =>
  (site: number, key: unknown): unknown => (watch(site, key, takeLeft(site)), key);

const watchers = {
  left: (site: number, value: unknown) => left(site, value),
  side: keepLeft,
  term,
  leftIn,
  termIn,
  leftWas: (site: number, old: unknown, value: unknown) => (left(site, old), value),
  termWas: (site: number, old: unknown, value: unknown) => (term(site, old), value),

  below: comparison(operators.order),
  above: comparison(operators.reverseOrder),
  equal: comparison(operators.compare),
  times: rightOf(operators.multiply),
  dividedBy: rightOf(operators.divide),
  raised: rightOf(operators.power),
  modulo: rightOf(operators.remainder),
  bits: rightOf(operators.combineBits),
  plus: rightTermOf(operators.add),
  minus: rightTermOf(operators.subtract),

  steps: (_: number, step: number, old: unknown) => (carry(old, 0, step), old),
  stepped: (_: number, step: number, value: unknown) => (carry(value, -step, 0), value),

  test: single(noteTest),
  key: single(noteItself),
  truncated: single((site, value) => operators.truncate(site, value, 0, 2)),
  straight: single(straighten, straighten),
  indexed: single(noteValue, noteValue),
  signed: single((site, value) => (typeof value === 'string' ? noteCuts(site, value) : undefined), kept),
  returned: single(noteResult, noteResult),
  enter: (site: number) => void (watches(site), note(site, 0)),

  callee: (site: number, callee: unknown, value: unknown) => (watches(site) && expect(site, usesOf(callee)), value),
  called: (site: number, callee: unknown) => (watches(site) && expect(site, usesOf(callee)), callee),
  method,
  methodAlone: receiverOf(usesAlone),
  argument,
  literal(site: number, value: unknown) {
    noteLiteral(true);
    argument(site, value);
    noteLiteral(false);
    return value;
  },
  arguments(site: number, last: number, list: unknown) {
    const isIterable = isOrdinary(list) && describe(list, Symbol.iterator);
    if (!isIterable) return (noteValue(site, list), list);
    if (uses[slotOf(site)] === harmless[0] && uses[slotOf(last)] === harmless[0]) return list;
    const values = [...(list as unknown[])];
    for (let index = 0; index < values.length; index++)
      values[index] = argument(min(site + index, last), values[index]);
    return values;
  },
  target,
  heard,

  holder: keepLeft,
  leftInAt: keyed(leftIn),
  termInAt: keyed(termIn),
  methodAt: keyed(method),
  methodAloneAt: keyed(receiverOf(usesAlone)),
  targetAt: keyed(target),
};

export function watchDecisions(memory: ArrayBuffer): void {
  useDigest(memory);
  startCurves();
  addToMeter(watchers);
}
