import { exposeInterface } from '../dom/idl';
import { call } from './callbacks';
import { internal, requireInternal } from './checks';
import { elapsedMs } from './clock';
import { coarsen } from './page_time';
import { withTaskState } from './task_state';

export class IdleDeadline {
  readonly #end = binding('loop').idleDeadline();

  constructor(key?: unknown) {
    requireInternal(key, 'IdleDeadline');
  }

  get didTimeout(): boolean {
    return this.#end === undefined;
  }

  timeRemaining(): number {
    return coarsen(Math.max((this.#end ?? 0) - elapsedMs(), 0));
  }
}
exposeInterface(IdleDeadline);

export function invokeIdleCallback(callback: Callback): void {
  withTaskState({ priority: { priority: 'background' } }, () =>
    call(callback, undefined, [new IdleDeadline(internal)]),
  );
}
