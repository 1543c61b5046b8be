// https://url.spec.whatwg.org/#url-class, without either runtime's checks and errors.
import { charge, rates } from '../work';
import type { Query } from './query';

const native = binding('url');

/** Undefined if the text is no URL. */
export function resolveHref(text: string, base?: string): string | undefined {
  charge(rates.url + text.length * rates.urlCharacter);
  return base === undefined ? native.normalise(text) : native.resolve(text, base);
}

/** In a serialised URL, every delimiter that is not one has been escaped. */
const shape =
  /^([^:]*:)(?:\/\/(?:([^:@/?#]*):?([^@/?#]*)@)?((\[[^\]]*\]|[^:/?#]*):?(\d*))|\/\.(?=\/\/))?([^?#]*)(?:(\?[^#]+)|\?)?(#.+)?/;
const groups = {
  protocol: 1,
  username: 2,
  password: 3,
  host: 4,
  hostname: 5,
  port: 6,
  pathname: 7,
  search: 8,
  hash: 9,
};

export const urlParts = Object.keys(groups) as UrlPart[];

export class UrlRecord {
  #href: string;
  #parts?: string[];
  #query?: Query;

  /** It must be serialised. */
  constructor(href: string) {
    this.#href = href;
  }

  /** The query is written out when it is next read, not after each change. */
  get href(): string {
    if (this.#query?.isChanged) {
      this.#change('search', this.#query.toString());
      this.#query.isChanged = false;
    }
    return this.#href;
  }

  set href(href: string) {
    [this.#href, this.#parts] = [href, undefined];
    this.#query?.replace(this.#read('search'));
  }

  get origin(): string {
    const protocol = this.get('protocol');
    if (/^(?:https?|wss?|ftp):$/.exec(protocol)) return `${protocol}//${this.get('host')}`;
    const inner = protocol === 'blob:' && resolveHref(this.get('pathname'));
    return inner && /^https?:/.exec(inner) ? new UrlRecord(inner).origin : 'null';
  }

  get query(): Query {
    return (this.#query ??= require<typeof import('./query')>('./query').queryFrom(this.#read('search')));
  }

  get(part: UrlPart): string {
    void this.href;
    return this.#read(part);
  }

  set(part: UrlPart, value: string): void {
    void this.href;
    this.#change(part, value);
    if (part === 'search') this.#query?.replace(this.#read('search'));
  }

  #read(part: UrlPart): string {
    return (this.#parts ??= shape.exec(this.#href)!)[groups[part]] ?? '';
  }

  #change(part: UrlPart, value: string): void {
    charge(rates.url);
    [this.#href, this.#parts] = [native[part](this.#href, value) ?? this.#href, undefined];
  }
}
