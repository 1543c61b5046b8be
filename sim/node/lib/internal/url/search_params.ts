// URLSearchParams: the package's behaviour, behind Node's argument checks and printing.
import type * as standard from 'whatwg-url';
import { codedError } from '../errors';
import { profile } from '../profile';
import { validateFunction } from '../validate';
import { customInspect, exposeInterface, type InspectOptions, inspectInside, requireArguments } from '../web_class';

type Pair = [name: string, value: string];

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
  return Object.entries(init as object).map(checkedPair);
}

/** Live, like an array's: it sees pairs that are added while it runs. */
class PairIterator<Item> {
  readonly #pairs: Iterator<Pair>;
  readonly #all: Iterable<Pair>;
  readonly #select: (pair: Pair) => Item;
  #taken = 0;

  constructor(all: Iterable<Pair>, select: (pair: Pair) => Item) {
    this.#all = all;
    this.#pairs = all[Symbol.iterator]();
    this.#select = select;
  }

  next(): IteratorResult<Item> {
    const { done, value } = this.#pairs.next();
    if (done) return { value: undefined, done };
    this.#taken++;
    return { value: this.#select(value), done: false };
  }

  [customInspect](depth: number, options: InspectOptions): string {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const rest = [...this.#all].slice(this.#taken).map(this.#select);
    const gap = inspectInside(rest, options).includes('\n') ? '\n  ' : ' ';
    return `URLSearchParams Iterator {${gap}${rest.map((item) => inspectInside(item, options)).join(`,${gap}`)} }`;
  }
}
exposeInterface(PairIterator, 'URLSearchParams Iterator');
Object.setPrototypeOf(PairIterator.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].keys())));

/** The parameters of a URL, which change with it. */
export let linkedSearchParams: (pairs: standard.URLSearchParams) => URLSearchParams;

export class URLSearchParams {
  #pairs: standard.URLSearchParams;

  constructor(init?: unknown) {
    const parser = require<typeof import('./parser')>('./parser').default;
    this.#pairs = new parser.URLSearchParams(checkedInit(init));
  }

  get size(): number {
    return this.#pairs.size;
  }

  entries(): Iterator<Pair> {
    return new PairIterator(this.#pairs, (pair) => pair);
  }

  keys(): Iterator<string> {
    return new PairIterator(this.#pairs, ([name]) => name);
  }

  values(): Iterator<string> {
    return new PairIterator(this.#pairs, ([, value]) => value);
  }

  forEach(callback: unknown, self?: unknown): void {
    validateFunction(callback, 'callback');
    for (const [name, value] of this.#pairs) callback.call(self, value, name, this);
  }

  [customInspect](depth: number, options: InspectOptions): string {
    if (depth < 0) return options.stylize('[Object]', 'special');
    const items = [...this.#pairs].map((pair) => pair.map((text) => inspectInside(text, options)).join(' => '));
    const gap = items.join(', ').length > options.breakLength ? '\n  ' : ' ';
    return `${this.constructor.name} {${items.length ? `${gap}${items.join(`,${gap}`)} ` : ''}}`;
  }

  static {
    linkedSearchParams = (pairs) => {
      const params = new URLSearchParams();
      params.#pairs = pairs;
      return params;
    };

    const [none, name, nameAndValue] = [[], ['name'], ['name', 'value']];
    const required = { append: nameAndValue, delete: name, get: name, getAll: name, has: name, set: nameAndValue };
    for (const [method, names] of Object.entries({ ...required, sort: none, toString: none })) {
      const forward = function (this: URLSearchParams, ...args: unknown[]) {
        requireArguments(args, ...names);
        const hasOptionalValue = profile.searchParamsMatchValues && args[1] !== undefined;
        const texts = args.slice(0, hasOptionalValue ? 2 : names.length).map((arg) => `${arg}`);
        return Reflect.get(this.#pairs, method).apply(this.#pairs, texts);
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
