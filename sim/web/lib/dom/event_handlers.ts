// The `on...` attributes: https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-attributes
import { cancel, type Event, eventState } from './event';
import { addListener, type Listener, removeListener } from './event_target';
import { host } from './host';
import { isObject } from './idl';

interface Handler {
  value: object | null;
  /** Markup is compiled when the handler is first needed. */
  compile?: () => object | null;
  listener: Listener;
}

const handlers = Symbol.for('loopsim.handlers');

interface Owner {
  [handlers]?: Map<string, Handler>;
}

export function getHandler(owner: object, type: string): object | null {
  const handler = (owner as Owner)[handlers]?.get(type);
  if (handler?.compile) {
    const { compile } = handler;
    handler.compile = undefined;
    handler.value = compile();
  }
  return handler?.value ?? null;
}

export const eraseHandlers = (owner: object) => (owner as Owner)[handlers]?.clear();

function runHandler(this: { self?: unknown }, event: Event): void {
  const state = event[eventState];
  const callback = getHandler(this, state.type);
  if (typeof callback !== 'function') return;
  if (state.type === 'error' && 'lineno' in event && this.self === this) {
    const { message, filename, lineno, colno, error } = event as unknown as Record<string, unknown>;
    if (host.call(callback as Callback, this, [message, filename, lineno, colno, error]) === true) cancel(state);
  } else if (host.call(callback as Callback, this, [event]) === false) cancel(state);
}

/** A handler keeps its place among the listeners until it is set to null. */
export function setHandler(owner: object, type: string, value: unknown, compile?: Handler['compile']): void {
  const byType = ((owner as Owner)[handlers] ??= new Map<string, Handler>());
  const known = byType.get(type);
  if (!isObject(value) && !compile) {
    if (known) removeListener(owner, type, known.listener);
    byType.delete(type);
    return;
  }
  const listener = known?.listener ?? { callback: runHandler, capture: false };
  byType.set(type, { value: isObject(value) ? value : null, compile, listener });
  if (!known) addListener(owner, type, listener);
}

/** Gives a prototype or a global object an `on...` accessor for each type. `afterSet` is for `port.onmessage`. */
export function defineHandlers<Target extends object>(
  holder: Target,
  types: readonly string[],
  afterSet?: (target: Target, type: string) => void,
): void {
  for (const type of types) {
    Object.defineProperty(holder, `on${type}`, {
      enumerable: true,
      configurable: true,
      get(this: Target | undefined) {
        return getHandler(this ?? holder, type);
      },
      set(this: Target | undefined, value: unknown) {
        setHandler(this ?? holder, type, value);
        afterSet?.(this ?? holder, type);
      },
    });
  }
}
