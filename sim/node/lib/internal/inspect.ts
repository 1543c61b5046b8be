import { followDefaults } from './format';
import { columnsOf, modules, prefixFor } from './inspect/host';
import { profile } from './profile';

export interface Inspect {
  (value: unknown, options?: object): string;
  custom: symbol;
  defaultOptions: Record<string, unknown>;
  colors: Record<string, [open: number, close: number] | undefined>;
  styles: Record<string, unknown>;
}

interface Package {
  inspect: Inspect;
  formatWithOptions(options: object, ...args: unknown[]): string;
  getStringWidth(text: string): number;
  stripVTControlCharacters(text: string): string;
}

const firstLayout = profile.inspectHasFirstLayout
  ? require<typeof import('./inspect/first_layout')>('./inspect/first_layout')
  : undefined;

// tools/compile/patches.mjs turns the package into a function of what it needs from us.
const library = require<(host: object) => Package>('node-inspect-extracted')({
  modules,
  profile,
  firstLayout,
  prefixFor,
  columnsOf,
});

export const { inspect, getStringWidth, stripVTControlCharacters } = library;
export const formatWithOptions =
  firstLayout?.adaptFormat(library.formatWithOptions, inspect) ?? library.formatWithOptions;
export const format = (...args: unknown[]) => formatWithOptions({}, ...args);

Object.defineProperty(inspect, 'name', { value: 'inspect' });
Object.assign(inspect.defaultOptions, firstLayout?.defaultOptions);
if (!profile.inspectHighlightsRegExps) inspect.styles.regexp = 'red';
followDefaults(inspect.defaultOptions);
