// What the classes that come from web standards have in common.
import { missingArgs } from './errors';

export const customInspect = Symbol.for('nodejs.util.inspect.custom');

/** On a prototype: a method that gives what a structured clone carries, or null if instances cannot be cloned. */
export const cloneData = Symbol('cloneData');

export function domException(message: string, name: string): Error {
  const { DOMException } = require<typeof import('./dom_exception')>('./dom_exception');
  return new DOMException(message, name);
}

export interface InspectOptions {
  depth: number | null;
  breakLength: number;
  stylize(text: string, style: string): string;
}

/** As Web IDL has it: members are enumerable, and the class names itself to `Object.prototype.toString`. */
export function exposeInterface({ name, prototype }: { name: string; prototype: object }, tag = name): void {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: tag, configurable: true });
}

export function requireArguments(args: unknown[], ...names: string[]): void {
  if (args.length < names.length) throw missingArgs(...names);
}

/** Prints what an object holds, one level further down than the object itself. */
export function inspectInside(value: unknown, options: InspectOptions): string {
  const depth = options.depth === null ? null : options.depth - 1;
  return require<typeof import('./inspect')>('./inspect').inspect(value, { ...options, depth });
}

/** A plain copy of the named accessors, for printing. */
export function pick<Source, Key extends keyof Source>(source: Source, keys: readonly Key[]): Pick<Source, Key> {
  const copy = {} as Pick<Source, Key>;
  for (const key of keys) copy[key] = source[key];
  return copy;
}
