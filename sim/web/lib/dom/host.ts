// What events need from the window's loop.

export const host = {
  /** Calls the program's code, reports what it throws, and runs microtasks if that empties the stack. */
  call: (callback: Callback, self: unknown, args: unknown[]): unknown => Reflect.apply(callback, self, args),
  /** An event's `timeStamp`. */
  now: (): number => 0,
  domException: (message: string, name: string): Error => Object.assign(new Error(message), { name }),
};
