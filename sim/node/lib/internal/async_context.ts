// What AsyncLocalStorage carries from where a callback is set up to where it runs. V8 does that for promises and
// microtasks; all else that holds a callback for the loop goes through here. Until a program first stores something,
// none of this calls V8 or wraps a callback.

/** Each storage's store. Undefined is the empty context. */
export type AsyncContext = Map<object, unknown> | undefined;

let native: Bindings['continuation'] | undefined;

export const currentContext = (): AsyncContext => native?.get() as AsyncContext;

/** It holds until it is set again, or the callback that the loop is running returns. */
export function setContext(context: AsyncContext): void {
  if (context !== undefined) native ??= binding('continuation');
  native?.set(context);
}

/** After a throw the context stays, for `uncaughtException` to see. */
export function inContext<Result>(context: AsyncContext, action: () => Result): Result {
  const before = currentContext();
  setContext(context);
  const result = action();
  setContext(before);
  return result;
}

/** For a callback that the loop will call: it then runs in the context of this moment. */
export function keepContext<Args extends unknown[], Result>(
  callback: (...args: Args) => Result,
): (...args: Args) => Result {
  const context = currentContext();
  return context === undefined ? callback : (...args) => inContext(context, () => callback(...args));
}
