// Notes whole values, for an operation that may tell any two apart. It runs none of the program's getters or traps.
import { replacements } from './builtin_work';
import { curveOf, isCurved, noteBytes, noteCuts, noteTurns, noteTurnsInText } from './decision_curves';
import { affords, hashOfNumber, hashOfText, isNumeric, note } from './decision_digest';
import { isOrdinary, isProxy, ownKeys, sourceOf } from './sizes';

const { apply, getOwnPropertyDescriptor, getPrototypeOf } = Reflect;
const { isArray } = Array;
const { isView } = ArrayBuffer;
const { getTime } = Date.prototype;
const { exec } = RegExp.prototype;
const { get, set } = WeakMap.prototype;
const { add, has, forEach: eachOfSet } = Set.prototype;
const { forEach: eachOfMap } = Map.prototype;
const [Visited, doubles] = [Set, Float64Array.prototype];

export const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';

/** Gives null where a proxy has the answer. */
export function describe(holder: unknown, key: PropertyKey): PropertyDescriptor | null | undefined {
  for (let object = Object(holder) as object | null; object !== null; object = getPrototypeOf(object)) {
    if (isProxy(object)) return null;
    const found = getOwnPropertyDescriptor(object, key);
    if (found) return found;
  }
  return undefined;
}

export const lookUp = (holder: unknown, key: PropertyKey): unknown => describe(holder, key)?.value;

export const matches = (pattern: RegExp, text: string): boolean => apply(exec, pattern, [text]) !== null;

export type Author = 'program' | 'library' | 'engine';
const authors = new WeakMap<object, Author>();

export function authorOf(callee: object): Author {
  let author = apply(get, authors, [callee]) as Author | undefined;
  if (author) return author;
  const source = sourceOf(callee);
  const isNative = replacements.has(callee) || matches(/^[^{]*\{ \[native code\] \}$/, source);
  author = isNative ? 'engine' : matches(/__steps\[0\]-=/, source) ? 'program' : 'library';
  apply(set, authors, [callee, author]);
  return author;
}

export function timeOf(value: unknown): unknown {
  if (!isOrdinary(value) || !describe(value, 'getTime')) return value;
  try {
    return apply(getTime, value, []);
  } catch {
    return value;
  }
}

/** Of the program's functions that an operation calls unasked, and of whose results it may make anything. */
export const wholeResultSites: Record<number, true | undefined> = Object.create(null) as never;

function noteResultsOf(callee: unknown): void {
  if (typeof callee !== 'function' || authorOf(callee) !== 'program') return;
  const source = sourceOf(callee);
  for (let site = /__steps\.returned\((\d+)/g, found; (found = apply(exec, site, [source]));) {
    wholeResultSites[+found[1]] = true;
  }
}

const conversions = [Symbol.toPrimitive, 'valueOf', 'toString'];

function noteConversions(object: object): void {
  for (let index = 0; index < conversions.length; index++) noteResultsOf(lookUp(object, conversions[index]));
}

/** A number or text. An object is told from others by what it is, which no reading changes, or by what it converts to. */
export function noteValue(site: number, value: unknown): void {
  if (isNumeric(value)) {
    note(site, hashOfNumber(value));
    if (isCurved) noteTurns(site, curveOf(value));
  } else if (typeof value === 'string') {
    note(site, hashOfText(site, value));
    noteTurnsInText(site, value);
    noteCuts(site, value);
  } else if (isCurved && isView(value)) {
    noteBytes(site);
  } else if (isObject(value)) {
    noteConversions(value);
  }
}

// What the library's own objects hold, or a typed array, was noted on its way in.
function isNotedAlready(object: object): boolean {
  if (isView(object)) return getPrototypeOf(object) !== doubles;
  const type = lookUp(getPrototypeOf(object), 'constructor');
  return typeof type === 'function' && authorOf(type) === 'library' && !matches(/^class[^{]*\{\s*\}$/, sourceOf(type));
}

/** Those of a collection. */
export function eachItem(object: object, visit: (item: unknown) => void): void {
  if (isArray(object) || isView(object)) {
    const items = object as unknown[];
    if (affords(items.length)) for (let index = 0; index < items.length; index++) visit(items[index]);
  } else if (describe(object, 'size')?.get) {
    for (const each of [eachOfMap, eachOfSet]) {
      try {
        return apply(each, object, [(item: unknown, key: unknown) => affords(1) && (visit(key), visit(item))]) as never;
      } catch {
        continue; // It is another kind.
      }
    }
  }
}

/** Each value that it holds, however deeply. */
export function eachWithin(root: unknown, visit: (value: unknown) => void, visitGetter?: typeof visit): void {
  if (!isObject(root)) return visit(root);
  const visited = new Visited();
  const open: object[] = [];
  const meet = (value: unknown): void => {
    if (!isOrdinary(value)) return visit(value);
    if (apply(has, visited, [value]) || !affords(10)) return;
    apply(add, visited, [value]);
    if (isNotedAlready(value)) visit(value);
    else open[open.length] = value;
  };
  meet(root);
  for (let next = 0; next < open.length; next++) {
    const object = open[next];
    if (isArray(object) || isView(object)) {
      eachItem(object, meet);
      continue;
    }
    visit(timeOf(object));
    eachItem(object, meet);
    const keys = ownKeys(object);
    for (let index = 0; index < keys.length && affords(3); index++) {
      if (keys[index] === 'stack') continue;
      const property = getOwnPropertyDescriptor(object, keys[index]);
      meet(property?.value);
      visitGetter?.(property?.get);
    }
  }
}

export const noteContents = (site: number, root: unknown): void =>
  isObject(root) ? eachWithin(root, (value) => noteValue(site, value), noteResultsOf) : noteValue(site, root);
