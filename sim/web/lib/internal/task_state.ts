// What `scheduler.yield()` inherits, across any `await`: https://wicg.github.io/scheduling-apis/#scheduling-state
import type { AbortSignal } from './abort';
import type { ranks } from './tasks';

export type Priority = keyof typeof ranks;

export interface TaskState {
  /** Fixed, or a TaskSignal's. */
  priority: { readonly priority: Priority };
  signal?: AbortSignal;
}

const { swapTaskState } = binding('loop');

export function currentTaskState(): TaskState | undefined {
  const state = swapTaskState(undefined);
  swapTaskState(state);
  return state as TaskState | undefined;
}

export function withTaskState<Result>(state: TaskState, action: () => Result): Result {
  const outer = swapTaskState(state);
  try {
    return action();
  } finally {
    swapTaskState(outer);
  }
}
