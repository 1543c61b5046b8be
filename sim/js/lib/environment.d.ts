// What the loader (internal/loader.ts) gives every file of the library.

/** Each file in a bindings folder has its entry in a declaration file of the same name in ./bindings. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
interface Bindings {}

declare function binding<Name extends keyof Bindings>(name: Name): Bindings[Name];

/** Loads on first use: `require<typeof import('./x')>('./x')`. The path must be a literal. */
declare function require<Exports>(path: string): Exports;

/** Any function, called with whatever the program gave. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Callback = (this: any, ...args: any[]) => unknown;

interface SymbolConstructor {
  readonly dispose: unique symbol;
  readonly asyncDispose: unique symbol;
}

interface ErrorConstructor {
  captureStackTrace(target: object, above?: unknown): void;
}

/** The meter that instrumented code counts on. Each run has its own. */
declare const __steps: Int32Array & {
  refill(): void;
  decisions?: ArrayBuffer;
  watchesElements?: true;
  /** There while a search watches decisions, to be told of each call of a listener. */
  heard?(listener: Callback, values: unknown[]): void;
};
