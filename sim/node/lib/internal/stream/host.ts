// What the stream package gets in place of its own copies of Node's utilities (tools/stream_package.mjs).
import type { AbortSignal } from '../abort';

export { deprecate } from '../util/deprecate';
export { release } from './release';

export const kEmptyObject = Object.freeze({ __proto__: null });
export const promisify = { custom: Symbol.for('nodejs.util.promisify.custom') };
export const debuglog = () => (): void => {};

export const inspect = (value: unknown, options?: object): string =>
  require<typeof import('../inspect')>('../inspect').inspect(value, options);

export function once(callback: Callback): Callback {
  let called = false;
  return function (this: unknown, ...args) {
    if (called) return undefined;
    called = true;
    return Reflect.apply(callback, this, args);
  };
}

export function createDeferredPromise(): object {
  let settlers;
  const promise = new Promise((resolve, reject) => (settlers = { resolve, reject }));
  return Object.assign({ promise }, settlers);
}

export const isBlob = (value: unknown): boolean => /^(Blob|File)$/.test(Object(value)[Symbol.toStringTag]);

export const addAbortListener = (signal: AbortSignal, listener: Callback): object =>
  require<typeof import('../events/sources')>('../events/sources').addAbortListener(signal, listener);

/** `AbortSignal.any`, which Node 18 lacks. */
export function AbortSignalAny(signals: AbortSignal[]): AbortSignal {
  const controller = new (require<typeof import('../abort')>('../abort').AbortController)();
  for (const signal of signals) {
    if (signal.aborted) controller.abort(signal.reason);
    else addAbortListener(signal, () => controller.abort(signal.reason));
  }
  return controller.signal;
}
