// https://fetch.spec.whatwg.org/#headers-class

import { isToken } from '../http/syntax';
import { exposeInterface } from '../web_idl';
import { charge, rates } from '../work';
import { makeIterable } from './pairs';
import { faults, finishClass, isForbiddenInRequests } from './runtime';

/** Names are compared in lower case. Each keeps its first spelling, and the place where it first came. */
export class HeaderList {
  readonly #fields = new Map<string, { name: string; values: string[] }>();
  #sorted?: [string, string][];

  has(name: string): boolean {
    return this.#fields.has(name.toLowerCase());
  }

  all(name: string): string[] {
    return this.#fields.get(name.toLowerCase())?.values ?? [];
  }

  get(name: string): string | null {
    return this.has(name) ? this.all(name).join(name.toLowerCase() === 'cookie' ? '; ' : ', ') : null;
  }

  set(name: string, value: string): void {
    this.#sorted = undefined;
    this.#fields.set(name.toLowerCase(), { name, values: [value] });
  }

  append(name: string, value: string): void {
    this.#sorted = undefined;
    if (this.has(name)) this.all(name).push(value);
    else this.set(name, value);
  }

  setIfAbsent(name: string, value: string): void {
    if (!this.has(name)) this.set(name, value);
  }

  delete(name: string): void {
    this.#sorted = undefined;
    this.#fields.delete(name.toLowerCase());
  }

  clone(): HeaderList {
    const copy = new HeaderList();
    for (const [key, { name, values }] of this.#fields) copy.#fields.set(key, { name, values: [...values] });
    return copy;
  }

  /** As they are sent. */
  lines(): [string, string][] {
    return [...this.#fields.values()].map(({ name }) => [name, this.get(name)!]);
  }

  /** The standard's "sort and combine". */
  sorted(): [string, string][] {
    if (this.#sorted) return this.#sorted;
    const pairs: [string, string][] = [];
    for (const name of [...this.#fields.keys()].sort()) {
      for (const value of name === 'set-cookie' ? this.all(name) : [this.get(name)!]) pairs.push([name, value]);
    }
    return (this.#sorted = pairs);
  }
}

// In these three, the method '' is the constructor.

function byteString(method: string, value: unknown): string {
  const text = `${value}`;
  const index = text.search(/[\u0100-\uffff]/);
  if (index < 0) return text;
  throw faults.notBytes(method, index, text.charCodeAt(index));
}

function validName(method: string, value: unknown): string {
  charge(rates.header);
  const name = byteString(method, value);
  if (!isToken(name)) throw faults.headerName(method, name);
  return name;
}

function validValue(method: string, value: unknown): string {
  const text = byteString(method, value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\n\r]/.test(text)) throw faults.headerValue(method, text);
  return text;
}

export function headerListFrom(init: unknown): HeaderList {
  if (init instanceof Headers) return listOf(init).clone();
  const list = new HeaderList();
  if (init === undefined) return list;
  if (Object(init) !== init) throw faults.headersInit();
  const source = init as Iterable<Iterable<unknown>>;
  for (const [...pair] of Symbol.iterator in source ? source : Object.entries(source)) {
    if (pair.length !== 2) throw faults.headerPair(pair.length);
    list.append(validName('', pair[0]), validValue('', pair[1]));
  }
  return list;
}

type Guard = 'immutable' | 'request';

let listOf: (headers: Headers) => HeaderList;

/** A view of the list, which changes along with it. */
export let headersOver: (list: HeaderList, guard?: Guard) => Headers;

export class Headers {
  #list: HeaderList;
  #guard?: Guard;

  static {
    listOf = (headers) => headers.#list;
    headersOver = (list, guard) => {
      const headers = new Headers();
      headers.#list = list;
      headers.#guard = guard;
      return headers;
    };
  }

  constructor(init: unknown = undefined) {
    this.#list = headerListFrom(init);
  }

  #change(method: string, name: unknown, apply: (name: string) => void): void {
    const valid = validName(method, name);
    if (this.#guard === 'immutable') throw faults.immutableHeaders(method);
    if (this.#guard !== 'request' || !isForbiddenInRequests(valid)) apply(valid);
  }

  append(name: unknown, value: unknown): void {
    this.#change('append', name, (key) => this.#list.append(key, validValue('append', value)));
  }

  delete(name: unknown): void {
    this.#change('delete', name, (key) => this.#list.delete(key));
  }

  get(name: unknown): string | null {
    return this.#list.get(validName('get', name));
  }

  has(name: unknown): boolean {
    return this.#list.has(validName('has', name));
  }

  set(name: unknown, value: unknown): void {
    this.#change('set', name, (key) => this.#list.set(key, validValue('set', value)));
  }

  getSetCookie(): string[] {
    return [...this.#list.all('set-cookie')];
  }
}

makeIterable(Headers, (headers) => listOf(headers).sorted());
exposeInterface(Headers);
finishClass(
  Headers,
  (headers) =>
    Object.assign(
      {},
      ...listOf(headers)
        .lines()
        .map(([name, value]) => ({ [name]: value })),
    ),
  null,
);
