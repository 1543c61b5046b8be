// What `scheduler.yield()` inherits, across any `await`: https://wicg.github.io/scheduling-apis/#scheduling-state
import type { AbortSignal } from './abort';
import type { ranks } from './tasks';

export type Priority = keyof typeof ranks;

export interface TaskState {
  /** Fixed, or a TaskSignal's. */
  priority: { readonly priority: Priority };
  signal?: AbortSignal;
}

const continuation = binding('continuation');

export const currentTaskState = () => continuation.get() as TaskState | undefined;

export function withTaskState<Result>(state: TaskState, action: () => Result): Result {
  const outer = continuation.get();
  continuation.set(state);
  try {
    return action();
  } finally {
    continuation.set(outer);
  }
}
