// Further windows of the same origin, on the same loop and microtask queue.
import { agent, type WindowRecord } from './agent';

/** It has its own globals, and its own copy of this library, which `load` reaches. */
export function createWindow(): WindowRecord {
  const global = binding('page').addWindow() as typeof globalThis;
  // One sequence for the whole page. Seeded afresh, each window would draw the same numbers.
  global.Math.random = random;
  return agent.windows.get(global) as WindowRecord;
}

const { random } = Math;

/** Its timers, frames and tasks are dropped, and its callbacks are no longer called. */
export function destroyWindow(window: WindowRecord): void {
  window.isDestroyed = true;
  window.load<typeof import('./tasks')>('internal/tasks').cancelAll();
}
