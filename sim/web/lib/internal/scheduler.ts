// https://wicg.github.io/scheduling-apis/#sec-scheduler
import { exposeInterface, failed } from '../dom/idl';
import { isAbortSignal, onAbort } from './abort';
import { call } from './callbacks';
import { internal, notAFunction, requireInternal, toCount } from './checks';
import { isTaskSignal, onPriorityChange, toPriority } from './task_signal';
import { currentTaskState, type TaskState, withTaskState } from './task_state';
import { queueTask, ranks } from './tasks';

interface Options {
  delay?: unknown;
  priority?: unknown;
  signal?: unknown;
}

interface Work {
  run(): void;
  reject(reason: unknown): void;
  delay: number;
  isContinuation: boolean;
}

const usual = { priority: 'user-visible' } as const;

function schedule({ priority, signal }: TaskState, { run, reject, delay, isContinuation }: Work): void {
  if (signal?.aborted) return reject(signal.reason);
  // A continuation ranks just above the tasks of its priority.
  const rank = () => ranks[priority.priority] - (isContinuation ? 1 : 0);
  const begin = () => {
    ignorePriority?.();
    run();
    ignoreAbort?.();
  };
  const task = queueTask('scheduler', begin, delay, rank());
  const move = () => task.isWaiting && binding('loop').setPriority(task.slot, rank());
  const ignorePriority = isTaskSignal(priority) ? onPriorityChange(priority, move) : undefined;
  const abort = () => {
    task.cancel();
    ignorePriority?.();
    reject(signal?.reason);
  };
  const ignoreAbort = signal && onAbort(signal, abort);
}

const reading = (key: string) =>
  `${failed('postTask', 'Scheduler')}Failed to read the '${key}' property from 'SchedulerPostTaskOptions': `;

function stateFor({ priority, signal }: Options): TaskState {
  const fixed = priority === undefined ? undefined : { priority: toPriority(priority, reading('priority')) };
  if (signal !== undefined && !isAbortSignal(signal)) {
    throw new TypeError(`${reading('signal')}Failed to convert value to 'AbortSignal'.`);
  }
  return { priority: fixed ?? (isTaskSignal(signal) ? signal : usual), signal };
}

export class Scheduler {
  constructor(key?: unknown) {
    requireInternal(key, 'Scheduler');
  }

  postTask(callback: Callback, options: Options | null = null): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (typeof callback !== 'function') notAFunction('postTask', 'Scheduler');
      const delay = toCount(options?.delay ?? 0, reading('delay'));
      const state = stateFor(options ?? {});
      // The promise settles after the callback's own microtasks.
      const run = () => {
        let thrown: [unknown] | undefined;
        const result = withTaskState(state, () => call(callback, undefined, [], (error) => (thrown = [error])));
        if (thrown) reject(thrown[0]);
        else resolve(result);
      };
      schedule(state, { run, reject, delay, isContinuation: false });
    });
  }

  yield(): Promise<void> {
    return new Promise((run, reject) => {
      schedule(currentTaskState() ?? { priority: usual }, { run, reject, delay: 0, isContinuation: true });
    });
  }
}
exposeInterface(Scheduler);

export const scheduler = new Scheduler(internal);
