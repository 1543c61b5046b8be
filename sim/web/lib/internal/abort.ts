// https://dom.spec.whatwg.org/#aborting-ongoing-activities
import { defineHandlers } from '../dom/event_handlers';
import { EventTarget, fire } from '../dom/event_target';
import { exposeInterface, failed } from '../dom/idl';
import { internal, requireInternal, toCount } from './checks';
import { queueTask } from './tasks';
import { domException } from './web_idl';

interface State {
  isAborted: boolean;
  reason: unknown;
  algorithms: Set<() => void>;
  /** Only a signal from `any` has these, and they are never such signals themselves. */
  sources?: AbortSignal[];
  dependents: Set<AbortSignal>;
}

// Registered, since a signal may come from another window.
const state = Symbol.for('loopsim.abortState');

export const isAbortSignal = (value: unknown): value is AbortSignal => (value as AbortSignal)?.[state] !== undefined;

/** Runs before the `abort` event. Gives the function that takes it back. */
export function onAbort(signal: AbortSignal, algorithm: () => void): () => void {
  signal[state].algorithms.add(algorithm);
  return () => signal[state].algorithms.delete(algorithm);
}

function signalAbort(signal: AbortSignal, reason: unknown): void {
  if (signal[state].isAborted) return;
  if (reason === undefined) reason = domException('signal is aborted without reason', 'AbortError');
  const aborted = [signal, ...signal[state].dependents].filter((each) => !each[state].isAborted);
  for (const each of aborted) Object.assign(each[state], { isAborted: true, reason });
  for (const each of aborted) {
    for (const algorithm of each[state].algorithms) algorithm();
    each[state].algorithms.clear();
    fire(each, 'abort');
  }
}

export function follow<Signal extends AbortSignal>(result: Signal, given: Iterable<unknown>): Signal {
  const signals = [...given];
  if (!signals.every(isAbortSignal)) {
    throw new TypeError(`${failed('any', 'AbortSignal')}Failed to convert value to 'AbortSignal'.`);
  }
  const aborted = signals.find((signal) => signal[state].isAborted);
  if (aborted) signalAbort(result, aborted[state].reason);
  result[state].sources = aborted ? [] : signals.flatMap((signal) => signal[state].sources ?? [signal]);
  for (const source of result[state].sources) source[state].dependents.add(result);
  return result;
}

export class AbortSignal extends EventTarget {
  [state]: State = { isAborted: false, reason: undefined, algorithms: new Set(), dependents: new Set() };

  constructor(key?: unknown) {
    super();
    requireInternal(key, new.target.name);
  }

  static abort(reason: unknown = undefined): AbortSignal {
    const signal = new AbortSignal(internal);
    signalAbort(signal, reason);
    return signal;
  }

  static timeout(ms: unknown): AbortSignal {
    const signal = new AbortSignal(internal);
    const timeOut = () => signalAbort(signal, domException('signal timed out', 'TimeoutError'));
    queueTask('timer', timeOut, toCount(ms, failed('timeout', 'AbortSignal')));
    return signal;
  }

  static any(signals: Iterable<unknown>): AbortSignal {
    return follow(new AbortSignal(internal), signals);
  }

  get aborted(): boolean {
    return this[state].isAborted;
  }

  get reason(): unknown {
    return this[state].reason;
  }

  throwIfAborted(): void {
    if (!this[state].isAborted) return;
    binding('realm').noteThrow();
    throw this[state].reason;
  }
}
exposeInterface(AbortSignal);
defineHandlers(AbortSignal.prototype, ['abort']);

/** For a controller of another kind of signal. */
export let replaceSignal: (controller: AbortController, signal: AbortSignal) => void;

export class AbortController {
  #signal = new AbortSignal(internal);

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = undefined): void {
    signalAbort(this.#signal, reason);
  }

  static {
    replaceSignal = (controller, signal) => void (controller.#signal = signal);
  }
}
exposeInterface(AbortController);
