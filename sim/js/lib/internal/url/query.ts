// https://url.spec.whatwg.org/#interface-urlsearchparams, without either runtime's checks and errors.
import { charge, rates } from '../work';

export type Pair = [name: string, value: string];

const { decodeURIComponent, encodeURIComponent } = globalThis;

const wellFormed = (text: string) =>
  /[\ud800-\udfff]/.exec(text) ? text.replace(/[\ud800-\udfff]/gu, '\ufffd') : text;

function decodeEscapes(escapes: string): string {
  try {
    return decodeURIComponent(escapes);
  } catch {
    const { TextDecoder } = require<typeof import('../encoding')>('../encoding');
    const bytes = Uint8Array.from(escapes.slice(1).split('%'), (digits) => parseInt(digits, 16));
    return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  }
}

const decoded = (text: string) =>
  /[%+]/.exec(text) ? text.replace(/\+/g, ' ').replace(/(?:%[\da-f]{2})+/gi, decodeEscapes) : text;

const escapeMore = (found: string) => (found === '%20' ? '+' : `%${found.charCodeAt(0).toString(16).toUpperCase()}`);

function encoded(text: string): string {
  charge(rates.queryPair);
  return /[^\w*.-]/.exec(text) ? encodeURIComponent(text).replace(/[!'()~]|%20/g, escapeMore) : text;
}

const matching = (name: string, value?: string) => {
  [name, value] = [wellFormed(name), value && wellFormed(value)];
  return (pair: Pair) => pair[0] === name && (value === undefined || pair[1] === value);
};

export class Query {
  pairs: Pair[] = [];
  /** Since its URL last looked. */
  isChanged = false;

  replace(text: string): void {
    const pairs: Pair[] = [];
    for (const part of wellFormed(text[0] === '?' ? text.slice(1) : text).split('&')) {
      const equals = part.indexOf('=');
      if (equals >= 0) pairs.push([decoded(part.slice(0, equals)), decoded(part.slice(equals + 1))]);
      else if (part) pairs.push([decoded(part), '']);
    }
    [this.pairs, this.isChanged] = [pairs, false];
  }

  append(name: string, value: string): void {
    this.isChanged = true;
    this.pairs.push([wellFormed(name), wellFormed(value)]);
  }

  delete(name: string, value?: string): void {
    const matches = matching(name, value);
    [this.pairs, this.isChanged] = [this.pairs.filter((pair) => !matches(pair)), true];
  }

  get(name: string): string | null {
    return this.pairs.find(matching(name))?.[1] ?? null;
  }

  getAll(name: string): string[] {
    return this.pairs.filter(matching(name)).map((pair) => pair[1]);
  }

  has(name: string, value?: string): boolean {
    return this.pairs.some(matching(name, value));
  }

  set(name: string, value: string): void {
    const first = this.pairs.find(matching(name));
    if (!first) return this.append(name, value);
    first[1] = wellFormed(value);
    [this.pairs, this.isChanged] = [this.pairs.filter((pair) => pair === first || pair[0] !== first[0]), true];
  }

  sort(): void {
    this.isChanged = true;
    this.pairs.sort(([one], [other]) => Number(one > other) - Number(one < other));
  }

  toString(): string {
    return this.pairs.map(([name, value]) => `${encoded(name)}=${encoded(value)}`).join('&');
  }
}

/** Two names may become one as they are made well-formed. */
export const recordOf = (init: object): [string, unknown][] => [
  ...new Map(Object.entries(init).map(([name, value]) => [wellFormed(name), value])),
];

export function queryFrom(init: string | string[][]): Query {
  const query = new Query();
  if (typeof init === 'string') query.replace(init);
  else for (const [name, value] of init) query.append(name, value);
  return query;
}
