// URLSearchParams: the standard's behaviour, behind Node's argument checks and printing.
import { codedError } from '../errors';
import { profile } from '../profile';
import { validateFunction } from '../validate';
import { customInspect, exposeInterface, type InspectOptions, inspectInside, requireArguments } from '../web_class';
import { type Pair, type Query, queryFrom, recordOf } from './query';

const isIterable = (value: unknown): value is Iterable<unknown> =>
  Object(value) === value && typeof (value as Iterable<unknown>)[Symbol.iterator] === 'function';

function checkedPair(pair: unknown): string[] {
  const items = isIterable(pair) ? Array.from(pair, (item) => `${item}`) : [];
  if (items.length === 2) return items;
  throw codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
}

function checkedInit(init: unknown): string | string[][] {
  if (Object(init) !== init) return `${init ?? ''}`;
  if (isIterable(init)) return Array.from(init, checkedPair);
  if (Symbol.iterator in (init as object))
    throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  return recordOf(init as object).map(checkedPair);
}

/** Live, like an array's: it sees pairs that are added while it runs. */
class PairIterator<Item> {
  readonly #query: Query;
  readonly #select: (pair: Pair) => Item;
  #taken = 0;

  constructor(query: Query, select: (pair: Pair) => Item) {
    this.#query = query;
    this.#select = select;
  }

  next(): IteratorResult<Item> {
    const value = this.#query.pairs[this.#taken];
    if (!value) return { value: undefined, done: true };
    this.#taken++;
    return { value: this.#select(value), done: false };
  }

  [customInspect](depth: number, options: InspectOptions): string {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const rest = this.#query.pairs.slice(this.#taken).map(this.#select);
    const gap = inspectInside(rest, options).includes('\n') ? '\n  ' : ' ';
    return `URLSearchParams Iterator {${gap}${rest.map((item) => inspectInside(item, options)).join(`,${gap}`)} }`;
  }
}
exposeInterface(PairIterator, 'URLSearchParams Iterator');
Object.setPrototypeOf(PairIterator.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].keys())));

/** The parameters of a URL, which change with it. */
export let linkedSearchParams: (query: Query) => URLSearchParams;

export class URLSearchParams {
  #query: Query;

  constructor(init?: unknown) {
    this.#query = queryFrom(checkedInit(init));
  }

  get size(): number {
    return this.#query.pairs.length;
  }

  entries(): Iterator<Pair> {
    return new PairIterator(this.#query, (pair): Pair => [...pair]);
  }

  keys(): Iterator<string> {
    return new PairIterator(this.#query, ([name]) => name);
  }

  values(): Iterator<string> {
    return new PairIterator(this.#query, ([, value]) => value);
  }

  forEach(callback: unknown, self?: unknown): void {
    validateFunction(callback, 'callback');
    for (let at = 0, pair; (pair = this.#query.pairs[at]); at++) callback.call(self, pair[1], pair[0], this);
  }

  [customInspect](depth: number, options: InspectOptions): string {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const items = this.#query.pairs.map((pair) => pair.map((text) => inspectInside(text, options)).join(' => '));
    const gap = items.join(', ').length > options.breakLength ? '\n  ' : ' ';
    return `${this.constructor.name} {${items.length ? `${gap}${items.join(`,${gap}`)} ` : ''}}`;
  }

  static {
    linkedSearchParams = (query) => {
      const params = new URLSearchParams();
      params.#query = query;
      return params;
    };

    const [none, name, nameAndValue] = [[], ['name'], ['name', 'value']];
    const required = { append: nameAndValue, delete: name, get: name, getAll: name, has: name, set: nameAndValue };
    for (const [method, names] of Object.entries({ ...required, sort: none, toString: none })) {
      const forward = function (this: URLSearchParams, ...args: unknown[]) {
        requireArguments(args, ...names);
        const hasOptionalValue = profile.searchParamsMatchValues && args[1] !== undefined;
        const texts = args.slice(0, hasOptionalValue ? 2 : names.length).map((arg) => `${arg}`);
        return Reflect.get(this.#query, method).apply(this.#query, texts);
      };
      Reflect.set(this.prototype, method, Object.defineProperty(forward, 'name', { value: method }));
    }
  }
}
exposeInterface(URLSearchParams);
Object.defineProperty(URLSearchParams.prototype, Symbol.iterator, {
  value: URLSearchParams.prototype.entries,
  writable: true,
  configurable: true,
});
if (!profile.hasSearchParamsSize) Reflect.deleteProperty(URLSearchParams.prototype, 'size');
