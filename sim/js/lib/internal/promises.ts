// Promise chains for the library's own use, which, like Node's, do not call a program's replacements of the methods.

const { apply } = Reflect;
const original = { then: Promise.prototype.then, resolve: Promise.resolve, reject: Promise.reject };

export const then = <Value, Result = Value>(
  promise: Promise<Value>,
  onValue?: (value: Value) => Result | Promise<Result>,
  onError?: (error: unknown) => Result,
): Promise<Result> => apply(original.then, promise, [onValue, onError]) as Promise<Result>;

export const resolved = <Value = void>(value?: Value): Promise<Value> =>
  apply(original.resolve, Promise, [value]) as Promise<Value>;
export const rejected = (error: unknown): Promise<never> => apply(original.reject, Promise, [error]) as Promise<never>;

/** Settles as the promise does, that many microtask turns later. */
export const delayed = <Value>(promise: Promise<Value>, turns: number): Promise<Value> =>
  turns === 0 ? promise : delayed(then(promise), turns - 1);

/** Takes as many turns as `Promise.all`. */
export function allOf(promises: Promise<unknown>[]): Promise<void> {
  return new Promise((resolve, reject) => {
    let left = promises.length;
    if (left === 0) resolve();
    for (const promise of promises) then(promise, () => void (--left === 0 && resolve()), reject);
  });
}
