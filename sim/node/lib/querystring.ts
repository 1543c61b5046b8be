import { Buffer } from './internal/buffer/class';
import { codedError } from './internal/errors';
import { charge, rates } from './internal/work';

type Convert = (text: string) => string;

function escape(value: unknown): string {
  const text = typeof value === 'object' ? String(value) : `${value}`;
  try {
    return encodeURIComponent(text);
  } catch {
    throw codedError(URIError, 'ERR_INVALID_URI', 'URI malformed');
  }
}

/** Unlike `decodeURIComponent`, leaves a malformed escape as it is. */
function unescapeBuffer(text: string, decodesSpaces?: boolean): Buffer {
  const spaced = decodesSpaces ? text.replace(/\+/g, ' ') : text;
  return Buffer.from(
    spaced.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16))),
    'latin1',
  );
}

function unescape(text: string, decodesSpaces?: boolean): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, decodesSpaces).toString();
  }
}

const hasText = (value: unknown): boolean =>
  ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value);

function stringify(
  fields: unknown,
  separator?: string,
  equals?: string,
  options?: { encodeURIComponent?: Convert },
): string {
  if (typeof fields !== 'object' || fields === null) return '';
  const encode = typeof options?.encodeURIComponent === 'function' ? options.encodeURIComponent : querystring.escape;
  const pairs: string[] = [];
  for (const [name, values] of Object.entries(fields)) {
    charge(rates.queryPair);
    const start = encode(name) + (equals || '=');
    for (const value of Array.isArray(values) ? values : [values])
      pairs.push(start + encode(hasText(value) ? `${value}` : ''));
  }
  return pairs.join(separator || '&');
}

interface ParseOptions {
  maxKeys?: number;
  decodeURIComponent?: Convert;
}

function decoderFor(options?: ParseOptions): Convert {
  const decode = typeof options?.decodeURIComponent === 'function' ? options.decodeURIComponent : querystring.unescape;
  if (decode === unescape) {
    return (text) => (/%[0-9a-f]{2}/i.test(text) ? unescape(text.replace(/\+/g, ' ')) : text.replace(/\+/g, ' '));
  }
  return (text) => {
    const escaped = text.replace(/\+/g, '%20');
    try {
      return escaped && decode(escaped);
    } catch {
      return querystring.unescape(escaped, true);
    }
  };
}

function parse(text: unknown, separator?: string, equals?: string, options?: ParseOptions): object {
  const fields: Record<string, string | string[]> = Object.create(null);
  if (typeof text !== 'string') return fields;
  const most = typeof options?.maxKeys === 'number' ? options.maxKeys : 1000;
  const decode = decoderFor(options);
  const sign = String(equals || '=');
  for (const pair of text.split(String(separator || '&'), most > 0 && Number.isInteger(most) ? most : undefined)) {
    if (pair === '') continue;
    charge(rates.queryPair);
    const cut = pair.includes(sign) ? pair.indexOf(sign) : pair.length;
    const [name, value] = [decode(pair.slice(0, cut)), decode(pair.slice(cut + sign.length))];
    const known = fields[name];
    if (Array.isArray(known)) known.push(value);
    else fields[name] = known === undefined ? value : [known, value];
  }
  return fields;
}

// A program may replace `escape` and `unescape`, and the others then use its own.
const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

export default querystring;
