// Hashes and ciphers are Transform streams, though few programs use them so. `stream` is loaded only when something
// looks past their own methods, and an instance becomes a stream only when its state is first read.
import { invalidThis } from '../errors';
import { loadBuiltin } from '../modules/builtins';
import { defineValue, ownProxy } from '../surface';

export interface LazyTransform {
  _options: unknown;
  _writableState: { decodeStrings: boolean };
  push(chunk: unknown): boolean;
}

const loadTransform = () => (loadBuiltin('stream') as { Transform: Callback }).Transform;

const base = {};

function linkToStreams(): object {
  const { prototype } = loadTransform();
  Object.setPrototypeOf(base, prototype);
  return prototype;
}

for (const name of ['_readableState', '_writableState']) {
  Object.defineProperty(base, name, {
    enumerable: true,
    configurable: true,
    get(this: LazyTransform) {
      linkToStreams();
      loadTransform().call(this, this._options);
      this._writableState.decodeStrings = false;
      return Reflect.get(this, name);
    },
    set(state) {
      defineValue(this, name, state);
    },
  });
}

Object.setPrototypeOf(
  base,
  ownProxy(
    {},
    {
      get: (_, key, receiver) => Reflect.get(linkToStreams(), key, receiver),
      has: (_, key) => key in linkToStreams(),
      getPrototypeOf: linkToStreams,
    },
  ),
);

/** Holds what the program must not see of an instance. */
export class Hidden<State> {
  readonly #states = new WeakMap<object, State>();

  constructor(readonly kind: string) {}

  attach(stream: LazyTransform, state: State, options: unknown): LazyTransform {
    this.#states.set(stream, state);
    stream._options = options;
    return stream;
  }

  of(stream: object): State {
    const state = this.#states.get(stream);
    if (!state) throw invalidThis(this.kind);
    return state;
  }
}

/** A constructor that also works without `new`, as Node's do. */
export function transformClass<Args extends unknown[]>(
  name: string,
  setUp: (stream: LazyTransform, ...args: Args) => LazyTransform,
  methods: Record<string, Callback> & ThisType<LazyTransform>,
): (...args: Args) => LazyTransform {
  function Class(this: unknown, ...args: Args): LazyTransform {
    return setUp(new.target ? this : Object.create(Class.prototype), ...args);
  }
  Object.setPrototypeOf(Object.assign(Class.prototype, methods), base);
  return Object.defineProperty(Class, 'name', { value: name });
}
