// Further windows of the same origin, on the same loop and microtask queue.
import { agent, type WindowRecord } from './agent';

/** It has its own globals, and its own copy of this library, which `load` reaches. */
export function createWindow(): WindowRecord {
  return agent.windows.get(binding('page').addWindow()) as WindowRecord;
}

/** Its timers, frames and tasks are dropped, and its callbacks are no longer called. */
export function destroyWindow(window: WindowRecord): void {
  window.isDestroyed = true;
  window.load<typeof import('./tasks')>('internal/tasks').cancelAll();
  for (const action of window.whenDestroyed) action();
}
