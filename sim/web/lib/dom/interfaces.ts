// Builds each DOM interface on first use: the members that are modelled, then those that only mirror an attribute, then
// one that refuses for each other member that Chromium has. tools/record/dom_surface.mjs makes the table.
import { madeOnce } from '../internal/loader';
import { Event } from './event';
import { defineHandlers } from './event_handlers';
import { EventTarget } from './event_target';
import { host } from './host';
import { checkCalls, exposeInterface } from './idl';
import { membersOf } from './modelled';
import type { Reflection } from './reflection';
import { words } from './tree';

interface Row {
  parent?: string;
  /** Each is followed by `/N` if it needs N arguments. */
  methods?: string;
  attributes?: string;
  handlers?: string;
  constants?: string;
  statics?: string;
  reflected?: Record<string, Reflection>;
}

export interface Interface {
  new (...args: never[]): object;
  prototype: object;
}

/** A class whose prototype holds members to copy. */
export interface Members {
  prototype: object;
  /** What `new` gives, if the program may use it. `base` is the interface, which `target` may extend. */
  construct?(target: Interface, args: never[], base: string): object;
}

const table = () => require<Record<string, Row>>('./surface/interfaces.json');
const ofOwnFile: Record<string, Interface | undefined> = { Event, EventTarget };

function constructorOf(name: string | undefined): Members['construct'] {
  if (!name || !table()[name]) return undefined;
  const own = membersOf(name).find((members) => members.construct)?.construct;
  return own ?? (name.startsWith('HTML') ? constructorOf(table()[name].parent) : undefined);
}

function refuseTheRest(name: string, type: Interface, row: Row): void {
  const { prototype } = type;
  const add = (owner: object, keys: string | undefined, isMethod: boolean) => {
    for (const key of words(keys)) {
      if (key in owner) continue;
      const refusal = () => host.refuse(`${name}.${key}`);
      const member = isMethod ? { value: refusal, writable: true } : { get: refusal, set: refusal };
      Object.defineProperty(owner, key, { ...member, enumerable: true, configurable: true });
    }
  };
  add(prototype, row.methods?.replace(/\/\d/g, ''), true);
  add(prototype, row.attributes, false);
  add(type, row.statics, true);
}

function build(name: string, row: Row): Interface {
  const type = function (...args: never[]) {
    const opening = `Failed to construct '${name}': `;
    const construct = constructorOf(name);
    if (!construct) throw new TypeError(`${opening}Illegal constructor`);
    if (new.target) return construct(new.target as unknown as Interface, args, name);
    throw new TypeError(
      `${opening}Please use the 'new' operator, this DOM object constructor cannot be called as a function.`,
    );
  } as unknown as Interface;
  Object.defineProperty(type, 'name', { value: name });
  const { prototype } = type;
  if (row.parent) {
    Object.setPrototypeOf(type, interfaceNamed(row.parent));
    Object.setPrototypeOf(prototype, interfaceNamed(row.parent).prototype);
  }
  if (row.reflected) require<typeof import('./reflection')>('./reflection').reflect(prototype, row.reflected);
  defineHandlers(prototype, words(row.handlers));
  for (const members of membersOf(name)) {
    const descriptors: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(members.prototype);
    Reflect.deleteProperty(descriptors, 'constructor');
    Object.defineProperties(prototype, descriptors);
  }
  const needs = words(row.methods).map((method) => method.split('/'));
  for (const [key, count] of needs)
    if (count && Object.hasOwn(prototype, key)) checkCalls(prototype, name, key, Number(count));
  const constants = words(row.constants).map((pair) => pair.split('='));
  exposeInterface(type, Object.fromEntries(constants.map(([key, value]) => [key, Number(value)])));
  refuseTheRest(name, type, row);
  return type;
}

export const interfaceNamed = madeOnce((name) => ofOwnFile[name] ?? build(name, table()[name]));

export const handlersOf = (name: string): string[] => words(table()[name].handlers);

/** An instance of an interface, with the fields that its members read. */
export function instanceOf<Fields extends object>(type: string | Interface, fields: Fields): Fields {
  return Object.assign(Object.create((typeof type === 'string' ? interfaceNamed(type) : type).prototype), fields);
}
