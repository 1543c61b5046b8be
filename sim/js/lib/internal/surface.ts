// Gives an object the members that the profile's real Node gives it: what the release lacks is removed, and what
// loopsim does not model is there, with the right `typeof`, but refuses to be used. tools/record/surface.mjs makes the tables.

import { major } from './profile';
import { refuse } from './refuse';
import { noteProxy } from './sizes';

/** For each owner, such as `fs` or `fs.promises`: "KIND MAJOR..." to names, with spaces between. */
export type Surface = Record<string, Record<string, string> | undefined>;

type Kind = 'function' | 'object' | 'value';

const apis = () => require<Surface>('../surface/apis.json');

// From before they count steps.
const { parse, stringify } = JSON;
const { keys } = Object;
const { apply } = Reflect;
const { indexOf, slice } = String.prototype;

/** `text` has a line for each owner that `surface` had: its name, a tab, and its table as JSON. */
let packed: { surface: Surface; text: string } | undefined;

/** Turns the tables into one text, which a restored context shares with the others instead of copying. */
export function packApis(): void {
  const surface = apis();
  const lines = keys(surface).map((owner) => `${owner}\t${stringify(surface[owner])}`);
  packed = { surface, text: ['', ...lines, ''].join('\n') };
  for (const owner of keys(surface)) Reflect.deleteProperty(surface, owner);
}

function tableOf(surface: Surface, owner: string): Surface[string] {
  if (surface !== packed?.surface) return surface[owner];
  const { text } = packed;
  const heading = `\n${owner}\t`;
  const at: number = apply(indexOf, text, [heading]);
  if (at < 0) return undefined;
  return parse(apply(slice, text, [at + heading.length, apply(indexOf, text, ['\n', at + 1])]));
}

/** Calls `visit` for each member that any release has; `kind` is undefined if this one lacks it. */
export function eachMember(surface: Surface, owner: string, visit: (name: string, kind?: Kind) => void): void {
  const groups = tableOf(surface, owner) ?? {};
  for (const heading of keys(groups)) {
    const kind = heading.includes(` ${major}`) ? (heading.slice(0, heading.indexOf(' ')) as Kind) : undefined;
    for (const name of groups[heading].split(' ')) visit(name, kind);
  }
}

export function defineValue(target: object, name: PropertyKey, value: unknown, enumerable = true): void {
  Object.defineProperty(target, name, {
    __proto__: null,
    value,
    enumerable,
    writable: true,
    configurable: true,
  } as PropertyDescriptor);
}

type Make = (name: string) => unknown;

function settle(target: object, name: string, value: unknown): unknown {
  Reflect.defineProperty(target, name, { __proto__: null, value, writable: true } as PropertyDescriptor);
  return value;
}

/** A member that is made when it is first read, and that the program may overwrite. Many can share their `make`. */
export function defineLazy(target: object, name: string, make: Make, enumerable = true): void {
  Object.defineProperty(target, name, {
    enumerable,
    configurable: true,
    get: () => settle(target, name, make(name)),
    set(this: object, value: unknown) {
      defineValue(this, name, value, enumerable);
    },
  });
}

/**
 * The same for a function that is not modelled. Each run restores up to a thousand of these, so one function is both
 * getter and setter, which only a program that calls the getter with an argument could tell.
 */
function defineLazyRefusal(target: object, name: string, make: Make, enumerable: boolean): void {
  const { access } = {
    access(this: object, ...assigned: unknown[]): unknown {
      return assigned.length > 0 ? defineValue(this, name, assigned[0], enumerable) : settle(target, name, make(name));
    },
  };
  Object.defineProperty(target, name, { enumerable, configurable: true, get: access, set: access });
}

/** Proxies that stand for ordinary objects of Node's. Inspection must go through them, not look inside. */
export const ownProxies = new WeakSet<object>();

export function ownProxy<Target extends object>(target: Target, handler: ProxyHandler<Target>): Target {
  const proxy = new Proxy(target, handler);
  ownProxies.add(proxy);
  noteProxy(proxy);
  return proxy;
}

const spoken = (path: string): string => path.replace(/^globalThis\./, '');

// What promises, bundlers and inspection look for on any value.
const probes = ['then', '__esModule', 'default'];

/** An object of which only these members are modelled, and whose others are not on record. */
export function withOnly<Known extends object>(known: Known, path: string): Known {
  const isKnown = (key: PropertyKey) =>
    Object.prototype.hasOwnProperty.call(known, key) || probes.includes(key as string);
  return ownProxy(known, {
    get: (_, key) =>
      isKnown(key) ? Reflect.get(known, key) : refuse(spoken(typeof key === 'string' ? `${path}.${key}` : path)),
    has: (_, key) => (isKnown(key) ? key in known : refuse(spoken(path))),
    set: () => refuse(`changing ${spoken(path)}`),
    ownKeys: () => refuse(spoken(path)),
  });
}

export function standIn(path: string, kind: Kind): unknown {
  if (kind === 'value') return refuse(spoken(path));
  const target =
    kind === 'object'
      ? {}
      : function () {
          refuse(spoken(path));
        };
  if (kind === 'function') Object.defineProperty(target, 'name', { value: path.slice(path.lastIndexOf('.') + 1) });
  if (kind === 'object')
    defineValue(target, Symbol.for('nodejs.util.inspect.custom'), () => refuse(spoken(path)), false);
  if (kind === 'function' || tableOf(apis(), path)) return conform(target, path);
  return withOnly(target, path);
}

// Code that copies an object's members must not trip over a value that it never uses.
const isListed = (name: string, kind: Kind): boolean => kind !== 'value' && name[0] !== '_';

export function addStandIn(target: object, name: string, path: string, kind: Kind, enumerable = true): void {
  defineLazy(target, name, () => standIn(path, kind), enumerable && isListed(name, kind));
}

const makerOf = (owner: string, kind: Kind) => (name: string) => standIn(`${owner}.${name}`, kind);

export function conform<Target extends object>(target: Target, owner: string, surface = apis()): Target {
  const present = new Set<string>();
  const absent: string[] = [];
  const makers = { __proto__: null } as Partial<Record<Kind, Make>>;
  eachMember(surface, owner, (name, kind) => {
    if (!kind) return void absent.push(name);
    present.add(name);
    if (name in target) return;
    const define = kind === 'function' ? defineLazyRefusal : defineLazy;
    define(target, name, (makers[kind] ??= makerOf(owner, kind)), owner !== 'globalThis' && isListed(name, kind));
  });
  for (const name of absent) if (!present.has(name)) Reflect.deleteProperty(target, name);
  return target;
}

/** The members of a conformed object that refuse as soon as they are read. */
export function withheldValues(target: object, owner: string): string[] {
  const names: string[] = [];
  eachMember(apis(), owner, (name, kind) => {
    const member = kind === 'value' && Object.getOwnPropertyDescriptor(target, name);
    if (member && member.get && !member.enumerable) names.push(name);
  });
  return names;
}
