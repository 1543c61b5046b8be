// V8's built-ins count no steps. Those that commonly block a loop, because one call can do any amount of work, are
// charged by the size of what they take or give. The rates are nanoseconds, as measured in Node 24.

type Measure = (receiver: unknown, args: unknown[], result: unknown) => number;
type Sized = { length: number };

const { apply, defineProperty } = Reflect;
const { log2, min } = Math;
const { isArray } = Array;
const { isView } = ArrayBuffer;

// Anything else could have a getter that sees us look.
const size = (value: unknown): number =>
  typeof value === 'string' || isArray(value) || isView(value) ? (value as Sized).length || 0 : 0;
const comparisons = (count: number): number => (count > 1 ? count * log2(count) : 0);
const perResult =
  (rate: number): Measure =>
  (_, __, result) =>
    size(result) * rate;

const TypedArray = Object.getPrototypeOf(Int8Array);

// With a comparator, its calls are counted too. Without one, an array compares its items as text.
const sortArray: Measure = (list, args) => comparisons(size(list)) * (args[0] ? 15 : 40);
const sortTyped: Measure = (list, args) => comparisons(size(list)) * (args[0] ? 15 : 4);

const replacing: Measure = (text, _, result) => (result === text ? 0 : size(result) * 8);

const measures: [owner: object, Record<string, Measure>][] = [
  [JSON, { parse: (_, args) => size(args[0]) * 6, stringify: perResult(5) }],
  [Array, { from: perResult(15) }],
  [
    Array.prototype,
    {
      sort: sortArray,
      toSorted: sortArray,
      fill: (list, args) => (args.length > 1 ? 0 : size(list) * 4),
      join: perResult(8),
      concat: perResult(2),
      flat: perResult(30),
      includes: (list, _, found) => (found ? 0 : size(list) / 4),
      indexOf: (list, args, index) => (args.length > 1 ? 0 : (index === -1 ? size(list) : (index as number)) / 4),
    },
  ],
  [TypedArray.prototype, { sort: sortTyped, toSorted: sortTyped }],
  [
    BigInt.prototype,
    { toString: (value: unknown) => require<typeof import('./sized_work')>('./sized_work').printingBigInt(value) },
  ],
];

export function charge(steps: number): void {
  const mostAtOnce = 2 ** 30;
  for (let left = steps; left >= 1; left -= mostAtOnce) {
    if ((__steps[0] -= min(left, mostAtOnce)) < 0) __steps.refill();
  }
}

const { exec } = RegExp.prototype;
const shortestRisk = 16;

export function watchForBacktracking(pattern: unknown, text: unknown): void {
  if (typeof text !== 'string' || text.length < shortestRisk || !(pattern instanceof RegExp)) return;
  // One that goes on from an earlier match would be measured from the start again.
  if (
    pattern.sticky ||
    (pattern.global && pattern.lastIndex !== 0) ||
    apply(exec, /\)[*+{]/, [pattern.source]) === null
  )
    return;
  require<typeof import('./backtracking')>('./backtracking').chargeBacktracking(pattern, text);
}

const searching = (text: unknown, pattern: unknown): void => watchForBacktracking(pattern, text);

type Replace = (owner: object, methods: Record<string, Callback>) => void;

export function chargeBuiltins(replace: Replace): void {
  const wrap = (owner: object, name: string, after?: Measure, before?: (receiver: unknown, first: unknown) => void) => {
    const original = (owner as Record<string, Callback>)[name];
    const wrapped = {
      [name](this: unknown, ...args: unknown[]) {
        before?.(this, args[0]);
        const result = apply(original, this, args);
        if (after) charge(after(this, args, result));
        return result;
      },
    };
    defineProperty(wrapped[name], 'length', { value: original.length });
    replace(owner, wrapped);
  };
  for (const [owner, methods] of measures) for (const name of Object.keys(methods)) wrap(owner, name, methods[name]);
  // Replacing `exec` would take every regular expression off V8's fast path.
  wrap(RegExp.prototype, 'test', undefined, watchForBacktracking);
  for (const name of ['match', 'matchAll', 'search']) {
    wrap(String.prototype, name, undefined, searching);
  }
  for (const name of ['replace', 'replaceAll']) wrap(String.prototype, name, replacing, searching);
  wrap(String.prototype, 'split', perResult(10), searching);
}
