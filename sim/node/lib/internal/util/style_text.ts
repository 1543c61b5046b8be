import process from '../../process';
import { invalidArgValue } from '../errors';
import { inspect } from '../inspect';
import { profile } from '../profile';
import { validateBoolean, validateString } from '../validate';

type Codes = [open: number | string, close: number];

const escape = (code: number | string) => `\u001b[${code}m`;
/** Ends both bold and dim, so the inner of the two has to be ended before the outer is opened again. */
const normalIntensity = 22;

function hexCodes(color: string): Codes {
  if (!/^#([\da-f]{3}){1,2}$/i.test(color)) {
    throw invalidArgValue('format', color, 'must be a valid hex color (#RGB or #RRGGBB)');
  }
  const digits = color.length === '#RGB'.length ? color.replace(/\w/g, '$&$&') : color;
  return [`38;2;${[1, 3, 5].map((at) => parseInt(digits.slice(at, at + 2), 16)).join(';')}`, 39];
}

function codesOf(style: string): Codes {
  if (profile.styleTextTakesHex && typeof style === 'string' && style.startsWith('#')) return hexCodes(style);
  const codes = inspect.colors[style];
  if (codes) return codes;
  const names = Object.getOwnPropertyNames(inspect.colors).map((name) => `'${name}'`);
  throw invalidArgValue('format', style, `must be one of: ${names.join(', ')}`);
}

/** Text that was styled already would otherwise end the outer style along with its own. */
function reopen(text: string, [open, close]: Codes): string {
  const closings = new RegExp(`\u001b\\[${close}m(?!$)`, 'g');
  return text.replace(closings, (close === normalIntensity ? escape(close) : '') + escape(open));
}

function showsColors(stream?: { isTTY?: boolean }): boolean {
  const forced = process.env.FORCE_COLOR;
  return forced === undefined ? Boolean(stream?.isTTY) : /^([123]|true|)$/.test(forced);
}

export function styleText(
  format: string | string[],
  text: string,
  { validateStream = true, stream }: { validateStream?: boolean; stream?: { isTTY?: boolean } } = {},
): string {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  const styles = (Array.isArray(format) ? format : [format]).filter((style) => style !== 'none').map(codesOf);
  const ignoresStream = !validateStream || (Array.isArray(format) && !profile.styleTextChecksStreamForLists);
  if (!ignoresStream && !showsColors(stream)) return text;
  const inner = profile.styleTextNests ? styles.reduce(reopen, text) : text;
  return styles.reduceRight((styled, [open, close]) => escape(open) + styled + escape(close), inner);
}
