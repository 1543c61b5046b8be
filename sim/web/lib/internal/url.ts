// URL and URLSearchParams: the standard's behaviour, behind Chrome's errors.
import { checkCalls, exposeInterface, failed, isObject, requireArguments } from '../dom/idl';
import { makeIterable } from './fetch/pairs';
import { markPlatformObjects } from './structured_clone';
import { resolveHref } from './resolve_href';
import { urlParts, UrlRecord } from './url/parser';
import { type Query, queryFrom, recordOf } from './url/query';

const objectUrls = () => require<typeof import('../net/object_urls')>('../net/object_urls');

const optionalText = (value: unknown) => (value === undefined ? undefined : `${value}`);

function checkedPair(pair: unknown): string[] {
  const opening = "Failed to construct 'URLSearchParams': ";
  if (!isObject(pair)) throw new TypeError(`${opening}The provided value cannot be converted to a sequence.`);
  const texts = Array.from(pair as unknown[], (item) => `${item}`);
  if (texts.length === 2) return texts;
  throw new TypeError(`${opening}${opening}Sequence initializer must only contain pair elements`);
}

let paramsOver: (query: Query) => URLSearchParams;

export class URLSearchParams {
  #query: Query;
  declare forEach: (visit: (value: string, name: string) => void) => void;

  constructor(init: unknown = '') {
    const pairs = isObject(init) && (Symbol.iterator in init ? (init as unknown[]) : recordOf(init));
    this.#query = queryFrom(pairs ? Array.from(pairs, checkedPair) : `${init}`);
  }

  get size(): number {
    return this.#query.pairs.length;
  }

  static {
    paramsOver = (query) => {
      const params = new URLSearchParams();
      params.#query = query;
      return params;
    };
    const needs = { append: 2, delete: 1, get: 1, getAll: 1, has: 1, set: 2, sort: 0, toString: 0 };
    for (const [method, needed] of Object.entries(needs)) {
      Reflect.set(this.prototype, method, function (this: URLSearchParams, name: unknown, value: unknown) {
        const query = this.#query as unknown as Record<string, Callback>;
        return query[method](`${name}`, needed > 1 ? `${value}` : method.startsWith('get') ? '' : optionalText(value));
      });
      checkCalls(this.prototype, this.name, method, needed);
    }
    makeIterable(this, (params) => params.#query.pairs);
  }
}

export class URL {
  readonly #record: UrlRecord;
  #searchParams?: URLSearchParams;
  declare protocol: string;
  declare username: string;
  declare password: string;
  declare hostname: string;
  declare port: string;
  declare pathname: string;
  declare search: string;

  constructor(input: unknown, given: unknown = undefined) {
    const opening = "Failed to construct 'URL': ";
    requireArguments(arguments.length, 1, opening);
    const [text, base] = [`${input}`, optionalText(given)];
    const href = resolveHref(text, base);
    if (!href) throw new TypeError(`${opening}Invalid ${base === undefined || resolveHref(base) ? '' : 'base '}URL`);
    this.#record = new UrlRecord(href);
  }

  static canParse(input: unknown, base: unknown = undefined): boolean {
    requireArguments(arguments.length, 1, failed('canParse', 'URL'));
    return resolveHref(`${input}`, optionalText(base)) !== undefined;
  }

  static parse(input: unknown, base: unknown = undefined): URL | null {
    requireArguments(arguments.length, 1, failed('parse', 'URL'));
    const href = resolveHref(`${input}`, optionalText(base));
    return href ? new URL(href) : null;
  }

  static createObjectURL(blob: unknown): string {
    return objectUrls().createObjectUrl(blob);
  }

  static revokeObjectURL(url: unknown): void {
    objectUrls().revokeObjectUrl(`${url}`);
  }

  get origin(): string {
    return this.#record.origin;
  }

  get searchParams(): URLSearchParams {
    return (this.#searchParams ??= paramsOver(this.#record.query));
  }

  get href(): string {
    return this.#record.href;
  }

  set href(value) {
    const href = resolveHref(`${value}`);
    if (!href) throw new TypeError("Failed to set the 'href' property on 'URL': Invalid URL");
    this.#record.href = href;
  }

  toJSON(): string {
    return this.#record.href;
  }

  toString(): string {
    return this.#record.href;
  }

  static {
    for (const part of urlParts) {
      Object.defineProperty(this.prototype, part, {
        get(this: URL) {
          return this.#record.get(part);
        },
        set(this: URL, value) {
          this.#record.set(part, `${value}`);
        },
        configurable: true,
      });
    }
  }
}

exposeInterface(URL);
exposeInterface(URLSearchParams);
markPlatformObjects(URL, URLSearchParams);
