// The functions of `events` that take either kind of source: an EventEmitter, or an EventTarget.
import type { Emitter, EventName } from '../../events';
import type { AbortSignal } from '../abort';
import { invalidArgType } from '../errors';
import type { EventTarget } from '../event_target';
import { validateFunction } from '../validate';

/** Like Node, takes for an emitter whatever has the method that is needed. */
export type Source = Partial<Emitter & EventTarget>;

const targets = () => require<typeof import('../event_target')>('../event_target');
const notAnEmitter = (source: unknown) => invalidArgType('emitter', 'an instance of EventEmitter', source);

function targetState(source: unknown, name = 'emitter') {
  const { isEventTarget, stateOf } = targets();
  if (isEventTarget(source)) return stateOf(source);
  throw invalidArgType(name, 'an instance of EventEmitter or EventTarget', source);
}

export function listen(source: Source, type: EventName, listener: Callback, times: 'on' | 'once'): void {
  if (typeof source.on === 'function') (source as Emitter)[times](type, listener);
  else if (typeof source.addEventListener !== 'function') throw notAnEmitter(source);
  else source.addEventListener(type as string, listener, times === 'once' ? targets().onceRegardless : undefined);
}

export function unlisten(source: Source, type: EventName, listener: Callback): void {
  if (typeof source.removeListener === 'function') source.removeListener(type, listener);
  else if (typeof source.removeEventListener !== 'function') throw notAnEmitter(source);
  else source.removeEventListener(type as string, listener);
}

export function getEventListeners(source: Source, type: EventName): object[] {
  if (typeof source.listeners === 'function') return source.listeners(type);
  return (
    targetState(source)
      .chains.get(type as string)
      ?.listeners() ?? []
  );
}

export function listenerCount(source: Source, type: EventName): number {
  return typeof source.listenerCount === 'function'
    ? source.listenerCount(type)
    : getEventListeners(source, type).length;
}

export function getMaxListeners(source: Source): number {
  return typeof source?.getMaxListeners === 'function' ? source.getMaxListeners() : targetState(source).maxListeners;
}

export function setMaxListeners(source: Source, most: number): void {
  if (typeof source.setMaxListeners === 'function') source.setMaxListeners(most);
  else Object.assign(targetState(source, 'eventTargets'), { maxListeners: most, hasWarned: false });
}

export function addAbortListener(signal: AbortSignal, listener: Callback): object {
  require<typeof import('../abort')>('../abort').requireSignal(signal);
  validateFunction(listener, 'listener');
  if (signal.aborted) require<typeof import('../ticks')>('../ticks').queueMicrotask(() => listener());
  else listen(signal, 'abort', listener, 'once');
  return { __proto__: null, [Symbol.dispose]: () => unlisten(signal, 'abort', listener) };
}
