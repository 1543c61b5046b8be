// The package reads a character at a time. tools/compile/patches.mjs has it ask here first, for text that needs no such
// care. Each gives undefined for the rest.
import { charge, rates } from '../work';

/** https://url.spec.whatwg.org/#concept-url, less its scheme and authority, which are only copied. */
interface UrlRecord {
  scheme: string;
  path: string[] | string;
  query: string | null;
  fragment: string | null;
}

type Pair = [name: string, value: string];

const { decodeURIComponent, encodeURIComponent } = globalThis;

/** No part has a character that it would escape or drop. */
const plainUrl =
  /^(https?:\/\/[\w.:@[\]-]+)?(\/[\w!$%&'()*+,./:;=@~-]*)?(?:\?([!$-&(-;=?-~]*))?(?:#([!#-;=?-_a-~]*))?$/;
const dotSegment = /\/(?:\.|%2e){1,2}(?:\/|$)/i;

const mostOrigins = 1000;
const origins = new Map<string, UrlRecord | null>();

function originOf(text: string, parse: (text: string) => UrlRecord | null): UrlRecord | null | undefined {
  if (origins.size > mostOrigins) origins.clear();
  if (!origins.has(text)) origins.set(text, parse(text));
  return origins.get(text);
}

export function parseUrl(
  input: string,
  base: UrlRecord | null | undefined,
  parse: (text: string) => UrlRecord | null,
): UrlRecord | undefined {
  charge(rates.url);
  const parts = plainUrl.exec(input);
  if (!parts) return undefined;
  const [, origin, path = '/', query = null, fragment = null] = parts;
  const isFromRoot = input[0] === '/' && input[1] !== '/' && (base?.scheme === 'http' || base?.scheme === 'https');
  const start = origin ? originOf(origin, parse) : isFromRoot && base;
  if (!start || dotSegment.exec(path)) return undefined;
  return { ...start, path: path.slice(1).split('/'), query, fragment };
}

const decoded = (text: string) => (/[%+]/.exec(text) ? decodeURIComponent(text.replace(/\+/g, ' ')) : text);

export function parseQuery(query: string): Pair[] | undefined {
  const pairs: Pair[] = [];
  try {
    for (const part of query.split('&')) {
      const equals = part.indexOf('=');
      if (equals >= 0) pairs.push([decoded(part.slice(0, equals)), decoded(part.slice(equals + 1))]);
      else if (part) pairs.push([decoded(part), '']);
    }
  } catch {
    return undefined; // An escape is malformed.
  }
  return pairs;
}

export function encodeForQuery(text: string): string | undefined {
  charge(rates.queryPair);
  if (!/[^\w*.-]/.exec(text)) return text;
  return /[!'()~]/.exec(text) ? undefined : encodeURIComponent(text).replace(/%20/g, '+');
}
