// What a function that is not the program's own makes of the values that it is given. Those listed here are known not to
// tell times apart, or to do so in one way. Any other may do so in any way, so all that it is given is noted.
import {
  bend,
  type Curve,
  curveOf,
  cut,
  encode,
  noteBytes,
  hasTurningNumbers,
  noteCuts,
  noteTurns,
  noteTurnsInText,
} from './decision_curves';
import { digest, isNumeric, note, printsTimes, slotOf, slots } from './decision_digest';
import { noteTest, power, rank, roughSign } from './decision_operators';
import {
  authorOf,
  describe,
  eachItem,
  eachWithin,
  isObject,
  lookUp,
  matches,
  noteContents,
  noteValue,
  timeOf,
} from './decision_values';
import { isOrdinary, isProxy, sourceOf } from './sizes';

/** It may give a function to pass in the value's place. */
export type Use = (site: number, value: unknown) => Callback | void;
/** Of the receiver, the first argument, the second and the rest, which have one site each, in a row. */
export type Uses = readonly [Use, Use, Use, Use];

const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { floor, PI } = Math;
const { get, set } = Map.prototype;
const { exec } = RegExp.prototype;
const { isView } = ArrayBuffer;
const { toFixed } = Number.prototype;
const { call: callMethod, apply: applyMethod } = Function.prototype;
const toNumber = Number;

export const kept: Use = () => {};
const all = (use: Use, receiver = kept): Uses => [receiver, use, use, use];
const first = (use: Use, receiver = kept): Uses => [receiver, use, kept, kept];

export const unknownUses = all(noteContents, noteContents);
export const harmless = all(kept);

// Printing shows a value that only rises or only falls, so the search sees it in the output.
const printed: Use = (site, root) => {
  if (!hasTurningNumbers() || digest[printsTimes]) return;
  eachWithin(root, (value) => {
    if (isNumeric(value)) noteTurns(site, curveOf(value));
    if (typeof value === 'string') noteTurnsInText(site, value);
  });
};

const printing = all(printed);

// A built-in that is called back has no call site of its own.
const calledBack: Use = (site, callback) => {
  if (typeof callback !== 'function') return;
  const uses = usesOf(callback);
  if (uses === harmless) return;
  return function (this: unknown, ...values: unknown[]) {
    // The third is the whole list.
    for (let index = 0; index < 2; index++) uses[1 + index](site, values[index]);
    return apply(callback, this, values) as unknown;
  };
};

// A listener must stay the function that it is, so the emitter tells of each call instead.
const listenerSites = new Map<unknown, number>();
const listening: Use = (site, listener) => {
  if (typeof listener !== 'function') noteContents(site, listener);
  else if (usesOf(listener) !== harmless) apply(set, listenerSites, [listener, site]);
};

export function heard(listener: Callback, values: unknown[]): void {
  const site = apply(get, listenerSites, [listener]) as number | undefined;
  if (site === undefined) return;
  const uses = usesOf(listener);
  for (let index = 0; index < values.length; index++) (uses === printing ? printed : noteContents)(site, values[index]);
}

const numerically =
  (use: (site: number, value: number) => void): Use =>
  (site, given) => {
    const value = timeOf(given);
    if (isNumeric(value)) return use(site, value);
    if (typeof value !== 'string' || !matches(/^-?\d+(\.\d+)?$/, value)) return noteContents(site, value);
    noteCuts(site, value);
    use(site, toNumber(value));
  };

const bentBy = (curve: (value: number) => number, stretch?: (value: number) => number): Use =>
  numerically((site, value) => {
    if (stretch) note(site, stretch(toNumber(value)));
    if (stretch) noteTurns(site, curveOf(value));
    bend(site, value, curve(toNumber(value)));
  });

const quadrant = (angle: number) => floor((2 * angle) / PI);
const signed = numerically((site, value) => note(site, +(value < 0)));
const converted = numerically(kept);

const held: unknown[] = new Array(slots);
const hold: Use = (site, value) => void (held[slotOf(site)] = value);

const mostDigits = 100;
const fixed: Use = (site, digits) => {
  const value = held[slotOf(site - 1)];
  noteValue(site, digits);
  if (typeof value !== 'number' || typeof digits !== 'number' || digits < 0 || digits > mostDigits) return;
  bend(site, value, toNumber(apply(toFixed, value, [digits])));
};

function extreme(isLeast: boolean): Uses {
  const take = (site: number, value: number) => hold(site, { value, curve: curveOf(value) });
  const against = (back: number): Use =>
    numerically((site, value) => {
      const best = held[slotOf(site - back)] as { value: number; curve?: Curve } | undefined;
      if (!isObject(best)) return noteValue(site, value);
      rank(site, { left: best.value, right: value, ofLeft: best.curve, ofRight: curveOf(value) });
      if (value < best.value === isLeast) take(site - back, value);
    });
  return [kept, numerically(take), against(1), against(2)];
}

const raised: Uses = [kept, hold, (site, exponent) => power(site, held[slotOf(site - 1)], exponent), kept];

// Within a second, each part of a date stays the same or runs straight.
const dated: Use = (site, date) => {
  const time = timeOf(date);
  if (isNumeric(time)) note(site, floor(time / 1000));
};

const pieces: Use = (site, text) => (typeof text === 'string' ? cut(site, text) : undefined);
const separator: Use = (site, at) =>
  noteValue(site, typeof at === 'string' && matches(/^\D+$/, at) ? at : held[slotOf(site - 1)]);
const items: Use = (site, list) => (isOrdinary(list) ? eachItem(list, (item) => noteValue(site, item)) : undefined);
const sorted: Use = (site, given) => {
  if (typeof given !== 'function') return;
  const comparator = calledBack(site, given) ?? (given as Callback);
  return (one, other) => {
    const order: unknown = comparator(one, other);
    return typeof order === 'number' ? roughSign(order) : order;
  };
};
const counted: Use = (site, list) => noteValue(site, isOrdinary(list) ? lookUp(list, 'length') : list);

const written: Use = (site, data) => (typeof data === 'string' ? encode(site, data) : undefined);
const header: Use = (site, value) => (typeof value === 'string' ? encode(site, value) : noteContents(site, value));

const keysInJson = /"[^"]*"\s*:/g;
const parsed: Use = (site, text) => {
  if (typeof text !== 'string') return;
  noteCuts(site, text);
  for (let key; (key = apply(exec, keysInJson, [text]) as string[] | null);) noteValue(site, key[0]);
};

const [lists, texts, dates] = [Array.prototype, String.prototype, Date.prototype];
const errors = 'Error TypeError RangeError';

const engine: [owner: object, names: string, Uses][] = [
  [globalThis, `${errors} String Promise isNaN isFinite`, harmless],
  [globalThis, 'Number BigInt parseFloat', first(converted)],
  [globalThis, 'Date', [kept, bentBy(Math.trunc), noteContents, noteContents]],
  [globalThis, 'parseInt', [kept, bentBy(Math.trunc), noteValue, kept]],
  [globalThis, 'Boolean', first(noteTest)],
  [Number, 'isNaN isFinite', harmless],
  [Number.prototype, 'toFixed', first(fixed, hold)],
  [Number.prototype, 'toString toLocaleString valueOf', first(noteContents)],
  [BigInt.prototype, 'toString toLocaleString', first(noteContents)],
  [Math, 'abs', first(signed)],
  [Math, 'min', extreme(true)],
  [Math, 'max', extreme(false)],
  [Math, 'pow', raised],
  [dates, 'getTime valueOf toISOString toJSON', harmless],
  [dates, 'toString toDateString toTimeString toUTCString', harmless],
  [dates, 'toLocaleString toLocaleDateString toLocaleTimeString getTimezoneOffset', harmless],
  [dates, 'getFullYear getMonth getDate getDay getHours getMinutes getSeconds getMilliseconds', all(kept, dated)],
  [dates, 'getUTCFullYear getUTCMonth getUTCDate getUTCDay getUTCHours', all(kept, dated)],
  [dates, 'getUTCMinutes getUTCSeconds getUTCMilliseconds', all(kept, dated)],
  [texts, 'concat padStart padEnd trim trimStart trimEnd toUpperCase toLowerCase toString', harmless],
  [texts, 'slice substring substr', all(noteValue, pieces)],
  [texts, 'split', [(site, text) => (hold(site, text), pieces(site, text)), separator, noteValue, kept]],
  [JSON, 'stringify', [kept, kept, calledBack, noteValue]],
  [JSON, 'parse', [kept, parsed, calledBack, kept]],
  [Object, 'assign freeze keys values entries create getPrototypeOf', harmless],
  [Object, 'hasOwn', [kept, kept, noteContents, kept]],
  [Object.prototype, 'hasOwnProperty', first(noteContents)],
  [Object.prototype, 'toString', harmless],
  [Array, 'isArray of', harmless],
  [Array, 'from', [kept, counted, calledBack, kept]],
  [lists, 'push pop shift unshift concat reverse join flat keys values entries', harmless],
  [lists, 'at slice', all(noteValue)],
  [lists, 'splice', [kept, noteValue, noteValue, kept]],
  [lists, 'includes indexOf lastIndexOf', all(noteValue, items)],
  [lists, 'forEach map flatMap reduce reduceRight filter find findIndex findLast some every', first(calledBack)],
  [lists, 'sort toSorted', first(sorted)],
  [Map.prototype, 'get set has delete', first(noteValue)],
  [WeakMap.prototype, 'get set has delete', harmless],
  [Set.prototype, 'add has delete', first(noteValue)],
  [Map.prototype, 'keys values entries clear', harmless],
  [Set.prototype, 'values entries clear', harmless],
  [Map.prototype, 'forEach', first(calledBack)],
  [Set.prototype, 'forEach', first(calledBack)],
  [Promise, 'resolve reject all allSettled any race', harmless],
  [Promise.prototype, 'then catch finally', all(calledBack)],
  [getPrototypeOf(function* () {}.prototype as object)!, 'next return throw', harmless],
];

const known = new Map<unknown, Uses>();
const know = (callee: unknown, uses: Uses) => apply(set, known, [callee, uses]) as unknown;
const eachName = (names: string, visit: (name: string) => void) => {
  for (let word = /\w+/g, found; (found = word.exec(names));) visit(found[0]);
};
const functions = Math as unknown as Record<string, (value: number) => number>;

for (const [owner, names, uses] of engine) eachName(names, (name) => know(lookUp(owner, name), uses));
eachName('floor ceil round trunc sqrt cbrt exp log log2 log10 log1p sign atan tanh', (name) => {
  know(functions[name], first(bentBy(functions[name])));
});
eachName('sin cos', (name) => know(functions[name], first(bentBy(functions[name], quadrant))));

// A timer's delay shows in the order in which functions are entered.
const library: [names: RegExp, Uses][] = [
  [/^(bound )?(log|info|debug|warn|error|table|dir|format|inspect)$/, printing],
  [/^(setTimeout|setInterval|setImmediate|nextTick)$/, first(calledBack)],
  [/^(hrtime|postMessage|structuredClone|dispatchEvent|append|createTextNode)$/, harmless],
  [/^(fillRect|clearRect|strokeRect|fillText|moveTo|lineTo|scrollTo)$/, harmless],
  [/^(write|end|send)$/, [kept, written, noteContents, noteContents]],
  [/^(set|append)Header$/, [kept, noteValue, header, kept]],
  [/^(write|append)File(Sync)?$/, [kept, noteContents, written, noteContents]],
  [
    /^(toString|concat)$/,
    [kept, (site, first) => (isObject(first) ? undefined : noteValue(site, first)), noteValue, noteValue],
  ],
  [/^(on|once|(add|prepend|prependOnce)Listener)$/, [kept, noteContents, listening, noteContents]],
  [/^(emit|CustomEvent)$/, first(noteValue)],
  [/^(ok|assert)$/, first(noteTest)],
  [/[eE]qual$/, [kept, noteContents, noteContents, kept]],
];
const libraryUses = all(noteContents, (site, receiver) => (isView(receiver) ? noteBytes(site) : undefined));

function usesByName(name: unknown): Uses | undefined {
  for (let index = 0; typeof name === 'string' && index < library.length; index++) {
    if (matches(library[index][0], name)) return library[index][1];
  }
  return undefined;
}

function findUses(callee: Callback): Uses {
  if (isProxy(callee)) return unknownUses;
  const name = lookUp(callee, 'name');
  const author = authorOf(callee);
  // The functions that settle a promise have no name.
  if (author === 'engine' && name === '') return harmless;
  if (matches(/^class\b(?![^]*\bconstructor\s*\()/, sourceOf(callee))) return usesOf(getPrototypeOf(callee));
  if (author === 'program') return harmless;
  // Node's console has bound functions.
  if (author === 'engine') return usesByName(name) === printing ? printing : unknownUses;
  return usesByName(name) ?? libraryUses;
}

export function usesOf(callee: unknown): Uses {
  if (typeof callee !== 'function') return unknownUses;
  let uses = apply(get, known, [callee]) as Uses | undefined;
  if (!uses) know(callee, (uses = findUses(callee as Callback)));
  return uses;
}

export function usesOfMethod(receiver: unknown, name: unknown): Uses {
  const property = isObject(name) ? undefined : describe(receiver, name as PropertyKey);
  const method: unknown = property?.value;
  if (method === callMethod || method === applyMethod) return usesOf(receiver) === harmless ? harmless : unknownUses;
  // The library has getters for what it loads late, and methods without a name.
  const uses = property?.get && authorOf(property.get) === 'library' ? libraryUses : usesOf(method);
  // A function that an object keeps for itself, as `console` does, is not about that object.
  if (
    uses === unknownUses &&
    property &&
    isOrdinary(receiver) &&
    getOwnPropertyDescriptor(receiver, name as PropertyKey)
  )
    return libraryUses;
  const file = name === 'write' && uses !== harmless ? lookUp(receiver, 'fd') : undefined;
  return file === 1 || file === 2 ? printing : uses === libraryUses ? (usesByName(name) ?? uses) : uses;
}

const sortedAsText = all(kept, noteContents);
const rounded = all(kept, bentBy(Math.round));

/** For a call with no arguments. */
export const usesAlone = (uses: Uses): Uses => (uses[1] === sorted ? sortedAsText : uses[1] === fixed ? rounded : uses);
