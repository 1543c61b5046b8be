import { followDefaults } from './format';
import { modules } from './inspect/host';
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
  format(...args: unknown[]): string;
  formatWithOptions(options: object, ...args: unknown[]): string;
  getStringWidth(text: string): number;
  stripVTControlCharacters(text: string): string;
}

// tools/patches.mjs turns the package into a function of what it needs from us.
const create = require<(host: object) => Package>('node-inspect-extracted');
export const { inspect, format, formatWithOptions, getStringWidth, stripVTControlCharacters } = create({
  modules,
  profile,
});

Object.defineProperty(inspect, 'name', { value: 'inspect' });
if (!profile.inspectHighlightsRegExps) inspect.styles.regexp = 'red';
followDefaults(inspect.defaultOptions);
