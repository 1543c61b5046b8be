// https://fetch.spec.whatwg.org/#headers-class

import { isToken } from '../http/syntax';
import { customInspect, exposeInterface, type InspectOptions, inspectInside } from '../web_class';
import { makeIterable } from './pairs';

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
    const pairs: [string, string][] = (this.#sorted = []);
    for (const name of [...this.#fields.keys()].sort()) {
      for (const value of name === 'set-cookie' ? this.all(name) : [this.get(name)!]) pairs.push([name, value]);
    }
    return pairs;
  }
}

function byteString(value: unknown): string {
  const text = `${value}`;
  const index = text.search(/[\u0100-\uffff]/);
  if (index < 0) return text;
  throw new TypeError(
    `Cannot convert argument to a ByteString because the character at index ${index} has a value of ${text.charCodeAt(index)} which is greater than 255.`,
  );
}

function validName(method: string, value: unknown): string {
  const name = byteString(value);
  if (!isToken(name)) throw new TypeError(`Headers.${method}: "${name}" is an invalid header name.`);
  return name;
}

function validValue(method: string, value: unknown): string {
  const text = byteString(value).replace(/^[\t\n\r ]+|[\t\n\r ]+$/g, '');
  if (/[\0\n\r]/.test(text)) throw new TypeError(`Headers.${method}: "${text}" is an invalid header value.`);
  return text;
}

export function headerListFrom(init: unknown): HeaderList {
  if (init instanceof Headers) return listOf(init).clone();
  const list = new HeaderList();
  if (init === undefined) return list;
  if (Object(init) !== init) {
    throw new TypeError(
      'Headers constructor: Argument 1 could not be converted to one of: sequence<sequence<ByteString>>, record<ByteString, ByteString>.',
    );
  }
  const source = init as Iterable<Iterable<unknown>>;
  for (const [...pair] of Symbol.iterator in source ? source : Object.entries(source)) {
    if (pair.length !== 2) {
      throw new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${pair.length}.`);
    }
    list.append(validName('append', pair[0]), validValue('append', pair[1]));
  }
  return list;
}

let listOf: (headers: Headers) => HeaderList;

/** A view of the list, which changes along with it. */
export let headersOver: (list: HeaderList, isImmutable?: boolean) => Headers;

export class Headers {
  #list: HeaderList;
  #isImmutable = false;

  static {
    listOf = (headers) => headers.#list;
    headersOver = (list, isImmutable = false) => {
      const headers = new Headers();
      headers.#list = list;
      headers.#isImmutable = isImmutable;
      return headers;
    };
  }

  constructor(init: unknown = undefined) {
    this.#list = headerListFrom(init);
  }

  get #changeable(): HeaderList {
    if (this.#isImmutable) throw new TypeError('immutable');
    return this.#list;
  }

  append(name: unknown, value: unknown): void {
    this.#changeable.append(validName('append', name), validValue('append', value));
  }

  delete(name: unknown): void {
    this.#changeable.delete(validName('delete', name));
  }

  get(name: unknown): string | null {
    return this.#list.get(validName('get', name));
  }

  has(name: unknown): boolean {
    return this.#list.has(validName('has', name));
  }

  set(name: unknown, value: unknown): void {
    this.#changeable.set(validName('set', name), validValue('set', value));
  }

  getSetCookie(): string[] {
    return [...this.#list.all('set-cookie')];
  }

  [customInspect](_depth: number, options: InspectOptions): string {
    const fields: Record<string, string> = {};
    for (const [name, value] of this.#list.lines()) fields[name] = value;
    return `Headers ${inspectInside(fields, { ...options, depth: null })}`;
  }
}

makeIterable(Headers, (headers) => listOf(headers).sorted());
exposeInterface(Headers);
