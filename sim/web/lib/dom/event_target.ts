// https://dom.spec.whatwg.org/#interface-eventtarget
import { charge, rates } from '../internal/work';
import { Event, type EventInit, eventState, phases, type Stop } from './event';
import { host } from './host';
import { exposeInterface, failed, isObject, requireArguments } from './idl';

export interface Listener {
  callback: object;
  capture: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: { aborted: boolean };
  removed?: boolean;
}

/** What a click goes on to do, once its listeners have run. */
export interface Activation {
  finish(): void;
  undo?(): void;
}

const listeners = Symbol.for('loopsim.listeners');
/** A method that gives the next stop on an event's way up. */
export const nextStop = Symbol.for('loopsim.nextStop');
/** A method that begins the target's activation behaviour, if this event has any there. */
export const activate = Symbol.for('loopsim.activate');
/** A method that is told the type of each listener that the program adds. */
export const listenerAdded = Symbol.for('loopsim.listenerAdded');

/** Any object will do, so that a global object needs only `EventTarget.prototype` on its chain. */
interface Target {
  /** By type, then by `capture`, then by callback. */
  [listeners]?: Map<string, (Map<unknown, Listener> | undefined)[]>;
  [nextStop]?(event: Event, from: Stop, origin: object): Stop | null;
  [activate]?(event: Event): Activation | undefined;
  [listenerAdded]?(type: string): void;
}

let current: Event | undefined;

/** `window.event` */
export const currentEvent = (): Event | undefined => current;

const isLive = (listener: Listener): boolean => !listener.removed && !listener.signal?.aborted;
const listenersOf = (target: Target, type: string, capture: boolean) => target[listeners]?.get(type)?.[Number(capture)];

export function hasListener(target: object, type: string): boolean {
  for (const list of (target as Target)[listeners]?.get(type) ?? []) {
    for (const listener of list?.values() ?? []) if (isLive(listener)) return true;
  }
  return false;
}

export function addListener(target: Target, type: string, listener: Listener): void {
  charge(rates.listener);
  const byType = (target[listeners] ??= new Map());
  if (!byType.has(type)) byType.set(type, []);
  const list = (byType.get(type)[Number(listener.capture)] ??= new Map());
  list.delete(listener.callback); // One whose signal has aborted must not keep its place.
  list.set(listener.callback, listener);
  target[listenerAdded]?.(type);
}

export function removeListener(target: Target, type: string, listener: Listener): void {
  listener.removed = true;
  const list = listenersOf(target, type, listener.capture);
  if (list?.get(listener.callback) === listener) list.delete(listener.callback);
}

export const eraseListeners = (target: object) => (target as Target)[listeners]?.clear();

function findListener(target: Target, type: string, callback: unknown, capture: boolean): Listener | undefined {
  const listener = listenersOf(target, type, capture)?.get(callback);
  return listener && isLive(listener) ? listener : undefined;
}

function handleEvent(this: { handleEvent?: unknown }, event: Event): void {
  const method = this.handleEvent;
  if (typeof method === 'function') Reflect.apply(method, this, [event]);
}

// https://dom.spec.whatwg.org/#concept-event-listener-invoke
function invoke({ at, target }: Stop, event: Event, capture: boolean): void {
  const state = event[eventState];
  state.target = target;
  if (state.isStopped) return;
  state.phase =
    at === target || at === state.path[0].at
      ? phases.AT_TARGET
      : capture
        ? phases.CAPTURING_PHASE
        : phases.BUBBLING_PHASE;
  state.currentTarget = at;
  const list = listenersOf(at, state.type, capture);
  if (!list) return;
  for (const listener of [...list.values()]) {
    const runs = isLive(listener);
    if (!runs || listener.once) removeListener(at, state.type, listener);
    if (!runs) continue;
    const outer = current;
    current = event;
    state.inPassiveListener = listener.passive === true;
    if (typeof listener.callback === 'function') host.call(listener.callback as Callback, at, [event]);
    else host.call(handleEvent, listener.callback, [event]);
    state.inPassiveListener = false;
    current = outer;
    if (state.skipsOtherListeners) return;
  }
}

function beginActivation(event: Event): Activation | undefined {
  const { type, path, bubbles } = event[eventState];
  if (type !== 'click') return undefined;
  for (const { at, target } of path) {
    const activation = bubbles || at === target ? (at as Target)[activate]?.(event) : undefined;
    if (activation) return activation;
  }
}

// https://dom.spec.whatwg.org/#concept-event-dispatch
function dispatch(origin: object, event: Event, shownTarget: object): boolean {
  charge(rates.dispatch);
  const state = event[eventState];
  state.isDispatching = true;
  const path: Stop[] = (state.path = []);
  for (let stop: Stop | null | undefined = { at: origin, target: origin }; stop;) {
    path.push(stop);
    stop = (stop.at as Target)[nextStop]?.(event, stop, origin);
  }
  path[0].target = shownTarget;
  const activation = beginActivation(event);
  for (let index = path.length - 1; index >= 0; index--) invoke(path[index], event, true);
  for (const stop of path) if (state.bubbles || stop === path[0] || stop.at === stop.target) invoke(stop, event, false);
  state.phase = phases.NONE;
  state.currentTarget = null;
  state.path = [];
  state.isDispatching = state.isStopped = state.skipsOtherListeners = false;
  if (state.isCanceled) activation?.undo?.();
  else activation?.finish();
  return !state.isCanceled;
}

/** Dispatches an event of the browser's own. Gives false if a listener cancelled it. */
export function dispatchTrusted(target: object, event: Event, shownTarget = target): boolean {
  event[eventState].isTrusted = true;
  return dispatch(target, event, shownTarget);
}

/** Dispatches an event on the program's behalf, as `click()` does. */
export function dispatchUntrusted(target: object, event: Event): boolean {
  event[eventState].isTrusted = false;
  return dispatch(target, event, target);
}

/** https://dom.spec.whatwg.org/#concept-event-fire */
export const fire = (target: object, type: string, init?: EventInit): boolean =>
  dispatchTrusted(target, new Event(type, init));

type Options = boolean | Partial<Omit<Listener, 'callback'>> | null;

const captureOf = (options?: Options): boolean => Boolean(isObject(options) ? options.capture : options);

/** https://dom.spec.whatwg.org/#default-passive-value */
function isPassiveByDefault(target: object, type: string): boolean {
  if (!/^(?:touchstart|touchmove|wheel|mousewheel)$/.test(type)) return false;
  const { self, nodeName } = target as { self?: object; nodeName?: string };
  return self === target || /^(?:#document|HTML|BODY)$/.test(`${nodeName}`);
}

// A bare call, such as `addEventListener(...)`, has no `this` and means the global object.
export class EventTarget {
  addEventListener(type: string, callback: object | null, options: Options | undefined = undefined): void {
    const opening = failed('addEventListener', 'EventTarget');
    requireArguments(arguments.length, 2, opening);
    const capture = captureOf(options);
    const { once, passive, signal } = isObject(options) ? options : ({} as Partial<Listener>);
    if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
      const reason = `Failed to read the 'signal' property from 'AddEventListenerOptions'`;
      throw new TypeError(`${opening}${reason}: Failed to convert value to 'AbortSignal'.`);
    }
    if (callback === null || callback === undefined) return;
    if (!isObject(callback)) throw new TypeError(`${opening}parameter 2 is not of type 'Object'.`);
    const target = (this ?? globalThis) as Target;
    if (findListener(target, `${type}`, callback, capture)) return;
    addListener(target, `${type}`, {
      callback,
      capture,
      once: Boolean(once),
      passive: Boolean(passive ?? isPassiveByDefault(target, `${type}`)),
      signal,
    });
  }

  removeEventListener(type: string, callback: object | null, options: Options | undefined = undefined): void {
    requireArguments(arguments.length, 2, failed('removeEventListener', 'EventTarget'));
    const target = (this ?? globalThis) as Target;
    const listener = findListener(target, `${type}`, callback, captureOf(options));
    if (listener) removeListener(target, `${type}`, listener);
  }

  dispatchEvent(event: Event): boolean {
    const opening = failed('dispatchEvent', 'EventTarget');
    requireArguments(arguments.length, 1, opening);
    const state = event?.[eventState];
    if (!state) throw new TypeError(`${opening}parameter 1 is not of type 'Event'.`);
    if (state.isDispatching) {
      throw host.domException(`${opening}The event is already being dispatched.`, 'InvalidStateError');
    }
    return dispatchUntrusted(this ?? globalThis, event);
  }
}

exposeInterface(EventTarget);
