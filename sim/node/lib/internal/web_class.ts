// What Node adds to the classes that come from web standards.
import { missingArgs } from './errors';

export { cloneData, domException, exposeInterface } from './web_idl';

export const customInspect = Symbol.for('nodejs.util.inspect.custom');

export interface InspectOptions {
  depth: number | null;
  breakLength: number;
  stylize(text: string, style: string): string;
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
