// nextTick, queueMicrotask, and the table of plain callbacks that the loop runs.

import { keepContext } from './async_context';
import { state } from './exit';
import { Slots } from './slots';
import { validateCallback } from './validate';

const loop = binding('loop');

export const callbacks = new Slots<() => unknown>();
binding('realm').setHooks({ runCallback: (slot) => void callbacks.take(slot)() });

export function nextTick(callback: Callback, ...args: unknown[]): void {
  validateCallback(callback);
  if (state.exiting) return;
  loop.nextTick(callbacks.add(keepContext(args.length === 0 ? callback : () => callback(...args))));
}

/** For the last act of an I/O callback: `rest` runs as soon as the ticks and microtasks have. */
export function afterCheckpoint(rest: () => void): void {
  loop.afterCheckpoint(callbacks.add(rest));
}

export function queueMicrotask(callback: Callback): void {
  validateCallback(callback);
  loop.queueMicrotask(() => {
    try {
      callback();
    } catch (error) {
      // It is handled on the spot, and the queue carries on.
      require<typeof import('./uncaught')>('./uncaught').handleUncaught(error, 'uncaughtException');
    }
  });
}
