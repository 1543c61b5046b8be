// What V8's built-ins take for the size of their input, in steps. What a call takes whatever its input is charged by
// name, in sim/js/counting/fixed_costs.cpp, and a callback counts its own steps.

import {
  findingFirst,
  findsAll,
  replacingAll,
  sampleMatches,
  scanning,
  stepsPerCharacter,
  watchForBacktracking,
} from './regexp_work';
import {
  bytesOfBuffer,
  bytesOfView,
  copying,
  isMap,
  isOrdinary,
  isTyped,
  justMade,
  keyCountOf,
  layoutOf,
  lengthOf,
  mostSmallItems,
  noteProxy,
  perKey,
  sizeOf,
  sizeOfSet,
  TypedArray,
} from './sizes';

/** Is asked after a call that did not throw. */
export type Rate = (result: never, receiver: unknown, first: unknown, second: unknown, third: unknown) => number;

const { apply, getPrototypeOf, ownKeys } = Reflect;
const { log2, max, min } = Math;
const { get, set } = WeakMap.prototype;
const { charCodeAt, indexOf } = String.prototype;

const perResult =
  (steps: number): Rate =>
  (result) =>
    lengthOf(result) * steps;
const perItem =
  (steps: number): Rate =>
  (_, receiver) =>
    lengthOf(receiver) * steps;
const perInput =
  (steps: number): Rate =>
  (_, __, first) =>
    lengthOf(first) * steps;
const fixed =
  (steps: number): Rate =>
  () =>
    steps;

/** An argument as a place in a list. */
const placeOf = (index: unknown, length: number, absent: number): number =>
  typeof index !== 'number' ? absent : index < 0 ? max(length + index, 0) : min(index, length);
const spanOf = (length: number, start: unknown, end: unknown): number =>
  placeOf(end, length, length) - placeOf(start, length, 0);

// Objects.

function ofKeys(object: unknown, count: number, ifShaped: number, ifHashed: number, ifIndexed: number): number {
  return count * perKey(layoutOf(object, count), ifShaped, ifHashed, ifIndexed);
}
const listing =
  (ifShaped: number, ifHashed: number, ifIndexed: number): Rate =>
  (list: unknown[], _, object) =>
    ofKeys(object, justMade(list.length), ifShaped, ifHashed, ifIndexed);
const assigning = (source: unknown): number => ofKeys(source, keyCountOf(source), 3, 120, 120);
const locking: Rate = (result, _, object) =>
  result ? min(lengthOf(object), mostSmallItems) / 4 || ofKeys(object, keyCountOf(object), 0, 30, 0) : 0;

function building(object: object): number {
  const count = keyCountOf(object);
  layoutOf(object, count, true);
  return count * 70;
}

// Lists and text.

const longText = 256;

type StepsPerItem = (wanted: unknown) => number;
const inArray: StepsPerItem = (wanted) => (typeof wanted === 'string' ? 1.3 : 0.2);
const inTyped: StepsPerItem = () => 0.6;
const inText: StepsPerItem = (wanted) => (lengthOf(wanted) > 1 ? 0.3 : 0.03);

let foundAt = 0;

/** `includes` does not say how far it went, so `indexOf` takes its place wherever nothing can tell them apart. */
function includesByIndex(prototype: object, isPlain: (list: unknown) => boolean): Callback {
  const { includes, indexOf } = prototype as Record<string, Callback>;
  return function (this: unknown, wanted: unknown, from: unknown) {
    const length = lengthOf(this);
    const isLong = length > longText && (from === undefined || typeof from === 'number');
    if (isLong && wanted !== undefined && wanted === wanted && isPlain(this)) {
      return (foundAt = apply(indexOf, this, [wanted, from]) as number) >= 0;
    }
    const isFound = apply(includes, this, [wanted, from]);
    foundAt = length / 4;
    return isFound;
  };
}

const arrays = Array.prototype;

/** What is called in the place of a built-in. */
export const substitutes = () =>
  new Map<object, Record<string, Callback | undefined>>([
    [arrays, { includes: includesByIndex(arrays, (list) => getPrototypeOf(list as object) === arrays) }],
    [TypedArray.prototype, { includes: includesByIndex(TypedArray.prototype, isTyped) }],
  ]);

const searches = (steps: StepsPerItem): Record<string, Rate> => ({
  indexOf: (index: number, list, wanted, from) =>
    spanOf(lengthOf(list), from, index < 0 ? undefined : index) * steps(wanted),
  lastIndexOf: (index: number, list, _, from) => spanOf(lengthOf(list), max(index, 0), from) * 0.6,
  includes: (isFound, list, wanted, from) =>
    spanOf(lengthOf(list), from, isFound ? foundAt : undefined) * steps(wanted),
});

// In text, searching again runs none of the program's code.
const inclusion: Rate = (isFound, text, wanted, from) => {
  const length = lengthOf(text);
  const isWorthFinding = isFound && length > longText && typeof wanted === 'string';
  const end = isWorthFinding ? apply(indexOf, text, [wanted, placeOf(from, length, 0)]) : isFound ? 0 : length;
  return spanOf(length, from, end) * inText(wanted);
};

const comparisons = (count: number): number => (count > 1 ? count * log2(count) : 0);
const sorting =
  (withoutComparator: number): Rate =>
  (_, list, comparator) =>
    comparisons(lengthOf(list)) * (comparator ? 15 : withoutComparator);
const joining: Rate = (text: string, list) => lengthOf(list) * 15 + text.length * 0.3;
const copyingResult: Rate = (list) => copying(justMade(lengthOf(list)));
const copyingBytes: Rate = (view) => 200 + bytesOfView(view) * 0.05;
const movingBytes: Rate = (view, _, __, start, end) =>
  (spanOf(lengthOf(view), start, end) / lengthOf(view)) * bytesOfView(view) * 0.015;

const splicing: Rate = (removed, list, start, _, added) => {
  const count = lengthOf(removed);
  const replacesOne = count === 1 && added !== undefined; // So the rest stay where they are.
  return (replacesOne ? 0 : spanOf(lengthOf(list), start, undefined) * 0.25) + copying(count);
};

const splitting: Rate = (parts, text, at, limit) => {
  const count = justMade(lengthOf(parts));
  return count * (at === '' ? 1 : 12) + (lengthOf(at) || count === limit ? 0 : scanning(at, text));
};

/** Text beyond Latin-1 goes to ICU. Its opening stands for the whole. */
function perCharacter(ifLatin: number, ifWide: number): Rate {
  const sample = 64;
  return (_, text) => {
    const length = lengthOf(text);
    let units = 0;
    for (let index = 0; length > longText && index < sample; index++) units |= apply(charCodeAt, text, [index]);
    return length * (units > 0xff ? ifWide : ifLatin);
  };
}

function replacing(result: unknown, text: unknown, pattern: unknown, by: unknown, isForAll: boolean): number {
  if (typeof pattern === 'string') return result === text || isForAll ? lengthOf(text) * 0.5 : 0;
  if (result === text) return scanning(pattern, text);
  if (findsAll(pattern, text)) return scanning(pattern, text) && replacingAll(text);
  return typeof by === 'function' ? 0 : findingFirst(pattern, text); // That would undo a callback's `RegExp.$1`.
}

function matching(found: unknown, text: unknown, pattern: unknown): number {
  const count = justMade(lengthOf(found));
  return count * 15 + (!found || findsAll(pattern, text) ? scanning(pattern, text) : findingFirst(pattern, text));
}

// How far each iterator of `matchAll` has come in a long text.
const progress = new WeakMap<object, { at: number; length: number }>();

function beginMatches(iterator: object, text: unknown, pattern: unknown): number {
  const isLong = lengthOf(text) > longText && scanning(pattern, text) > 0 && isOrdinary(iterator);
  if (isLong) apply(set, progress, [iterator, { at: 0, length: lengthOf(text) }]);
  return isLong ? 0 : scanning(pattern, text);
}

function nextMatch({ value }: { value: unknown }, iterator: unknown): number {
  const search = apply(get, progress, [iterator]) as ReturnType<typeof progress.get>;
  if (!search) return 60;
  const from = search.at;
  search.at = lengthOf(value) > 0 ? placeOf((value as RegExpExecArray).index, search.length, from) : search.length;
  return 60 + (search.at - from) * stepsPerCharacter;
}

const matchIterators = getPrototypeOf(apply(Reflect.get(String.prototype, 'matchAll'), '', [/(?!)/g])) as object;
const printing: Rate = (_, value) => sizedWork().printingBigInt(value);
const perMember: Rate = (_, set) => sizeOfSet(set) * 10;
const perSharedMember: Rate = (_, set, other) => min(sizeOfSet(set), sizeOf(other)) * 15;
const sizedWork = () => require<typeof import('./sized_work')>('./sized_work');

let intl: typeof import('./intl_work') | undefined;
const intlWork = () => (intl ??= require<typeof import('./intl_work')>('./intl_work'));
const localNumber: Rate = (_, __, ___, options) => intlWork().usingLocale('number', options);
const localDate: Rate = (_, __, ___, options) => intlWork().usingLocale('date', options);

/** These tables are made on demand, so that a snapshot does not keep them. */
export const builtinRates = (): [owner: object, Record<string, Rate>][] => [
  [
    globalThis,
    {
      encodeURI: perInput(1.5),
      encodeURIComponent: perInput(1.5),
      escape: perInput(1.5),
      decodeURI: perInput(2),
      decodeURIComponent: perInput(2),
      unescape: perInput(2),
    },
  ],
  [JSON, { parse: perInput(6), stringify: perResult(5) }],
  [
    Object,
    {
      keys: listing(1, 30, 6),
      getOwnPropertyNames: listing(1, 30, 6),
      values: listing(3, 100, 1.3),
      entries: listing(6, 150, 30),
      assign: (_, __, ___, source, another) => assigning(source) + assigning(another),
      fromEntries: building,
      getOwnPropertyDescriptors: (descriptors) => ownKeys(descriptors).length * 150,
      defineProperties: (_, __, ___, descriptors) => keyCountOf(descriptors) * 150,
      freeze: locking,
      seal: locking,
      isFrozen: locking,
      isSealed: locking,
      groupBy: perInput(15),
    },
  ],
  [Reflect, { ownKeys: perResult(30) }],
  [Proxy, { revocable: ({ proxy }) => (noteProxy(proxy, true), 0) }],
  [
    Array,
    {
      from: (list, _, source, map) =>
        justMade(lengthOf(list)) * (map ? 20 : lengthOf(source) ? 2 : isMap(source) ? 25 : 6),
    },
  ],
  [
    Array.prototype,
    {
      ...searches(inArray),
      sort: sorting(25),
      toSorted: sorting(25),
      join: joining,
      fill: (_, list, __, start, end) => spanOf(lengthOf(list), start, end),
      slice: copyingResult,
      concat: copyingResult,
      with: copyingResult,
      toSpliced: copyingResult,
      toReversed: perResult(1.5),
      flat: perResult(20),
      flatMap: perResult(20),
      reverse: perItem(0.5),
      copyWithin: (_, list, __, start, end) => spanOf(lengthOf(list), start, end) * 25,
      unshift: perItem(0.25),
      // V8 trims a small array's start in place.
      shift: (_, list) => (lengthOf(list) > mostSmallItems ? lengthOf(list) * 0.15 : 0),
      splice: splicing,
    },
  ],
  [TypedArray, { from: perResult(2) }],
  [
    TypedArray.prototype,
    {
      ...searches(inTyped),
      sort: sorting(4),
      toSorted: sorting(4),
      join: joining,
      fill: movingBytes,
      copyWithin: movingBytes,
      set: (_, __, source) => (isTyped(source) ? bytesOfView(source) * 0.025 : lengthOf(source)),
      slice: copyingBytes,
      with: perResult(2),
      toReversed: perResult(2),
      reverse: perItem(0.15),
    },
  ],
  [ArrayBuffer.prototype, { slice: (buffer) => 200 + bytesOfBuffer(buffer) * 0.05 }],
  [Map, { groupBy: perInput(15) }],
  [
    Set.prototype,
    {
      union: perMember,
      intersection: perSharedMember,
      difference: perMember,
      symmetricDifference: perMember,
      isSubsetOf: perSharedMember,
      isSupersetOf: perSharedMember,
      isDisjointFrom: perSharedMember,
    },
  ],
  [getPrototypeOf(getPrototypeOf([].keys()) as object) as object, { toArray: perResult(25) }],
  [
    String.prototype,
    {
      ...searches(inText),
      includes: inclusion,
      toLowerCase: perCharacter(0.2, 3.5),
      toUpperCase: perCharacter(0.2, 3.5),
      toLocaleLowerCase: perItem(2),
      toLocaleUpperCase: perItem(2),
      localeCompare: (_, __, ___, ____, options) => intlWork().usingLocale('comparison', options),
      normalize: perCharacter(1, 4),
      isWellFormed: perCharacter(0, 0.4),
      toWellFormed: perCharacter(0, 0.4),
      split: splitting,
      replace: (result, text, pattern, by) => replacing(result, text, pattern, by, false),
      replaceAll: (result, text, pattern, by) => replacing(result, text, pattern, by, true),
      search: (index: number, text, pattern) => (index < 0 ? scanning(pattern, text) : index / 2),
      match: matching,
      matchAll: beginMatches,
    },
  ],
  [matchIterators, { next: nextMatch }],
  // Replacing `exec` would take every regular expression off V8's fast path.
  [
    RegExp.prototype,
    {
      test: (isFound, pattern, text) =>
        !isFound ? scanning(pattern, text) : findsAll(pattern, text) ? 0 : findingFirst(pattern, text),
    },
  ],
  [Number.prototype, { toLocaleString: localNumber }],
  [BigInt.prototype, { toString: printing, toLocaleString: localNumber }],
  [
    Date.prototype,
    {
      toString: fixed(450),
      toISOString: fixed(600),
      toLocaleString: localDate,
      toLocaleDateString: localDate,
      toLocaleTimeString: localDate,
    },
  ],
];

export type Watch = (receiver: unknown, first: unknown) => void;
const searching: Watch = (text, pattern) => watchForBacktracking(pattern, text);
const sampling: Watch = (text, pattern) => (watchForBacktracking(pattern, text), sampleMatches(pattern, text));

/** What must be charged before the call, which may never return. */
export const watches = () =>
  new Map<object, Record<string, Watch | undefined>>([
    [RegExp.prototype, { test: watchForBacktracking }],
    [
      String.prototype,
      {
        match: searching,
        matchAll: searching,
        search: searching,
        replace: sampling,
        replaceAll: sampling,
        split: searching,
      },
    ],
  ]);
