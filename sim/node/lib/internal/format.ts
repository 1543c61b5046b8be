// Most lines that programs log hold only primitives, and these need none of inspect, which is slow to load.
import { profile } from './profile';

let defaults: { colors?: unknown; numericSeparator?: unknown } = {};

/** Once inspect is loaded, a program can change how it prints primitives. */
export function followDefaults(options: object): void {
  defaults = options;
}

function printsAsItself(value: unknown): boolean {
  if (typeof value === 'string') return true;
  if (defaults.colors || defaults.numericSeparator) return false;
  if (typeof value === 'number') return !Object.is(value, -0);
  return typeof value === 'boolean' || value === null || value === undefined;
}

function formatPrimitives(args: unknown[]): string | undefined {
  const first = args[0];
  if (!printsAsItself(first)) return undefined;
  if (typeof first !== 'string' && args.length > 1 && profile.inspectHasFirstLayout) return undefined;
  let line = `${first}`;
  if (args.length > 1 && line.includes('%')) return undefined;
  for (let i = 1; i < args.length; i++) {
    if (!printsAsItself(args[i])) return undefined;
    line += ` ${args[i]}`;
  }
  return line;
}

export const loadInspect = () => require<typeof import('./inspect')>('./inspect');

export function formatList(args: unknown[]): string {
  return args.length === 0 ? '' : (formatPrimitives(args) ?? loadInspect().format(...args));
}
