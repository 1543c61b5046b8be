// Stands in for the parts of node-inspect-extracted that guess, in a browser, what V8 can tell us.
import { ownProxies } from '../surface';
import types from '../../util/types';
import { profile } from '../profile';
import { charge, rates } from '../work';
import { primordials } from './primordials';

const native = binding('inspect');
const ONLY_ENUMERABLE = 2;

const engine = {
  constants: { kPending: 0, kRejected: 2, ALL_PROPERTIES: 0, ONLY_ENUMERABLE },
  getOwnNonIndexProperties: (object: object, filter: number) => native.nonIndexKeys(object, filter === ONLY_ENUMERABLE),
  getPromiseDetails: native.promiseDetails,
  getConstructorName: native.constructorName,
  getProxyDetails(value: unknown, withHandler: boolean) {
    charge(rates.inspectedObject);
    const details = ownProxies.has(value as object) ? undefined : native.proxyDetails(value);
    return withHandler ? details : details?.[0];
  },
  previewEntries(object: object, withPairing: boolean) {
    const preview = native.previewEntries(object);
    return withPairing ? preview : preview[0];
  },
};

/** A URL inspects itself, so the package need not recognise one, or load the class to try. */
const url = { URL: class {}, pathToFileURL: (path: string) => ({ href: `file://${path}` }) };

/** By the numbers that the modules have in the package's bundle. */
export const modules = {
  38: { exports: engine },
  80: { exports: primordials },
  124: { exports: types },
  613: { exports: url },
};

/** What precedes the braces of an object that has a toStringTag, before Node 26: `Name(size) [tag] `. */
export function prefixFor(name: string, tag: string, size: string): string {
  const at = name.indexOf(tag);
  const next = name.charAt(at + tag.length);
  const isWordOfName = at !== -1 && (next === '' || next !== next.toLowerCase());
  const isRedundant = profile.inspectOmitsTagWithinName ? isWordOfName : name === tag;
  return isRedundant ? `${name}${size} ` : `${name}${size} [${tag}] `;
}

// Compiled on first use: V8 would otherwise look these classes up whenever it parses the file.
let emoji: RegExp | undefined;
let invisible: RegExp | undefined;

/** How much of a terminal's line a character takes, which aligns tables and long arrays. */
export function columnsOf(character: string, isEastAsianWide: boolean): number {
  if (character <= '\x7f') return character >= ' ' && character <= '~' ? 1 : 0;
  emoji ??= new RegExp('\\p{Emoji_Presentation}', 'u');
  invisible ??= new RegExp('(?!\\xad)[\\p{Cc}\\p{Cf}\\p{Me}\\p{Mn}]', 'u');
  if (isEastAsianWide || emoji.test(character)) return 2;
  return invisible.test(character) ? 0 : 1;
}
