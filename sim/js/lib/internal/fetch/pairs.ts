// Web IDL's `iterable<name, value>`, for Headers and FormData.

export interface Pairs<Value> extends Iterable<[string, Value]> {
  keys(): Iterator<string>;
  values(): Iterator<Value>;
  entries(): Iterator<[string, Value]>;
  forEach(visit: Callback, thisArg?: unknown): void;
}

const iteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf([][Symbol.iterator]()));

/** `list` is asked again at each step, so that an iteration sees changes. */
export function makeIterable<Instance, Value>(
  { name, prototype }: { name: string; prototype: Instance & object },
  list: (instance: Instance) => [string, Value][],
): void {
  const tagged = Object.create(iteratorPrototype, { [Symbol.toStringTag]: { value: `${name} Iterator` } });
  const iterate = (instance: Instance, choose: (pair: [string, Value]) => unknown) => {
    let index = 0;
    const next = () => {
      const pair = list(instance)[index];
      if (!pair) return { value: undefined, done: true };
      index++;
      return { value: choose(pair), done: false };
    };
    return Object.create(tagged, { next: { value: next, writable: true, configurable: true } });
  };
  const methods = {
    keys(this: Instance) {
      return iterate(this, (pair) => pair[0]);
    },
    values(this: Instance) {
      return iterate(this, (pair) => pair[1]);
    },
    entries(this: Instance) {
      return iterate(this, (pair) => [...pair]);
    },
    forEach(this: Instance, visit: Callback, thisArg?: unknown) {
      for (const [key, value] of iterate(this, (pair) => pair)) visit.call(thisArg, value, key, this);
    },
  };
  Object.assign(prototype, methods);
  Object.defineProperty(prototype, Symbol.iterator, { value: methods.entries, writable: true, configurable: true });
}
