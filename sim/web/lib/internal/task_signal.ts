// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks
import { defineHandlers } from '../dom/event_handlers';
import { dispatchTrusted } from '../dom/event_target';
import { exposeInterface, failed } from '../dom/idl';
import { AbortController, AbortSignal, follow, replaceSignal } from './abort';
import { internal } from './checks';
import { TaskPriorityChangeEvent } from './events';
import type { Priority } from './task_state';
import { ranks } from './tasks';
import { domException } from './web_idl';

interface State {
  priority: Priority;
  isChanging: boolean;
  /** These move the waiting tasks. */
  algorithms: Set<() => void>;
  /** The controller's signal from which the priority comes, unless it is fixed. */
  source?: TaskSignal;
  dependents: TaskSignal[];
}

const state = Symbol.for('loopsim.taskSignalState');

export const isTaskSignal = (value: unknown): value is TaskSignal => (value as TaskSignal)?.[state] !== undefined;

export function toPriority(value: unknown, opening: string): Priority {
  const text = `${value}`;
  if (Object.hasOwn(ranks, text)) return text as Priority;
  throw new TypeError(`${opening}The provided value '${text}' is not a valid enum value of type TaskPriority.`);
}

/** Gives the function that takes it back. */
export function onPriorityChange(signal: TaskSignal, algorithm: () => void): () => void {
  signal[state].algorithms.add(algorithm);
  return () => signal[state].algorithms.delete(algorithm);
}

function changePriority(signal: TaskSignal, priority: Priority): void {
  const own = signal[state];
  if (own.isChanging) {
    const reason = 'Cannot change priority when a prioritychange event is in progress.';
    throw domException(failed('setPriority', 'TaskController') + reason, 'NotAllowedError');
  }
  const previousPriority = own.priority;
  if (priority === previousPriority) return;
  Object.assign(own, { priority, isChanging: true });
  for (const algorithm of own.algorithms) algorithm();
  dispatchTrusted(signal, new TaskPriorityChangeEvent('prioritychange', { previousPriority }));
  for (const dependent of own.dependents) changePriority(dependent, priority);
  own.isChanging = false;
}

export class TaskSignal extends AbortSignal {
  [state]: State = { priority: 'user-visible', isChanging: false, algorithms: new Set(), dependents: [] };

  static override any(signals: Iterable<unknown>, init: { priority?: unknown } | null = null): TaskSignal {
    const { priority = 'user-visible' } = init ?? {};
    const result = follow(new TaskSignal(internal), signals);
    result[state].priority = toPriority(
      isTaskSignal(priority) ? priority.priority : priority,
      failed('any', 'TaskSignal'),
    );
    if (isTaskSignal(priority)) result[state].source = priority[state].source;
    result[state].source?.[state].dependents.push(result);
    return result;
  }

  get priority(): Priority {
    return this[state].priority;
  }
}
exposeInterface(TaskSignal);
defineHandlers(TaskSignal.prototype, ['prioritychange']);

export class TaskController extends AbortController {
  readonly #signal = new TaskSignal(internal);

  constructor(init: { priority?: unknown } | null = null) {
    super();
    const { priority = 'user-visible' } = init ?? {};
    const opening =
      "Failed to construct 'TaskController': Failed to read the 'priority' property from 'TaskControllerInit': ";
    Object.assign(this.#signal[state], { priority: toPriority(priority, opening), source: this.#signal });
    replaceSignal(this, this.#signal);
  }

  setPriority(priority: unknown): void {
    changePriority(this.#signal, toPriority(priority, failed('setPriority', 'TaskController')));
  }
}
exposeInterface(TaskController);
