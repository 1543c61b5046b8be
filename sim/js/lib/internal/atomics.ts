// Atomics.wait, waitAsync and notify, on the run's own clock. V8's are called only to check the arguments.

const native = binding('atomics');

export interface Wait {
  array: ArrayBufferView;
  index: number;
  value: number | bigint;
  ms: number;
}

function waitOf(check: Callback, array: unknown, index: unknown, value: unknown, timeout: unknown): Wait {
  check(array, index, value, 0);
  const ms = Number(timeout);
  return {
    array: array as ArrayBufferView,
    index: Math.trunc(Number(index)) || 0,
    value: array instanceof BigInt64Array ? BigInt(value as bigint) : (value as number) | 0,
    ms: Number.isNaN(ms) ? Infinity : Math.max(ms, 0),
  };
}

export function wait(check: Callback, ...args: [unknown, unknown, unknown, unknown]): string {
  const { array, index, value, ms } = waitOf(check, ...args);
  return native.wait(array, index, value, ms);
}

export function waitAsync(check: Callback, ...args: [unknown, unknown, unknown, unknown]): object {
  const wanted = waitOf(check, ...args);
  if (wanted.ms === 0) return { async: false, value: native.wait(wanted.array, wanted.index, wanted.value, 0) };
  // Each runtime has its own, since it decides in which task the promise settles.
  const promise = require<{ beginWait(wait: Wait): Promise<string> | undefined }>('./async_wait').beginWait(wanted);
  return { async: promise !== undefined, value: promise ?? 'not-equal' };
}

export function notify(check: Callback, array: unknown, index: unknown, count: unknown): number {
  check(array, index, 0);
  const most = count === undefined ? Infinity : Math.trunc(Number(count)) || 0;
  return native.notify(array as ArrayBufferView, Math.trunc(Number(index)) || 0, most);
}
