import EventEmitter from '../events';
import process from '../process';
import { codedError, invalidArgType, invalidThis } from './errors';
import { Event, inspectAs, progressOf } from './event';
import { ListenerChain, type Registration } from './events/listener_chain';
import { profile } from './profile';
import { validateAbortSignal } from './validate';
import { customInspect, exposeInterface, type InspectOptions, requireArguments } from './web_class';

export { CustomEvent, Event } from './event';

const ignoresStop = Symbol('ignoresStop');

export interface ListenerOptions {
  capture?: boolean;
  once?: boolean;
  passive?: boolean;
  signal?: EventTarget & { aborted: boolean };
  [ignoresStop]?: boolean;
}

/** For the library's own listeners, which a program's stopImmediatePropagation must not leave waiting for ever. */
export const onceRegardless: ListenerOptions = { once: true, [ignoresStop]: profile.libraryListenersIgnoreStop };

/** A subclass defines this method to learn that a listener is about to be added. */
export const willListen = Symbol('willListen');
/** And this one to learn that one has been added or removed. */
export const didListen = Symbol('didListen');

class TargetState {
  chains = new Map<string, ListenerChain>();
  /** The values of properties such as `onabort`. */
  handlers: Record<string, unknown> = {};
  maxListeners = EventEmitter.defaultMaxListeners;
  hasWarned = false;
}

// A property and not a private field, so that a target still works behind a Proxy.
const state = Symbol('state');

export const isEventTarget = (value: unknown): value is EventTarget => state in Object(value);

export function stateOf(target: EventTarget): TargetState {
  if (!isEventTarget(target)) throw invalidThis('EventTarget');
  return target[state];
}

function isListener(listener: unknown): listener is object {
  if (listener === undefined || listener === null) return false;
  if (Object(listener) !== listener) throw invalidArgType('listener', 'an instance of EventListener', listener);
  return true;
}

function readOptions(options: unknown): ListenerOptions {
  if (typeof options === 'boolean') return { capture: options };
  if (options === undefined || options === null) return {};
  if (Object(options) !== options) throw invalidArgType('options', 'of type object', options);
  validateAbortSignal((options as ListenerOptions).signal, 'options.signal');
  return options;
}

function unregister(target: EventTarget, type: string, listener: object, capture: boolean): void {
  const chain = target[state].chains.get(type);
  const entry = chain?.find(listener, capture);
  if (!entry) return;
  chain?.remove(entry);
  target[didListen]?.(type);
}

function warnIfLeaking(target: EventTarget, type: string, count: number): void {
  const { maxListeners, hasWarned } = target[state];
  if (maxListeners === 0 || count <= maxListeners || hasWarned) return;
  target[state].hasWarned = true;
  require<typeof import('./events/failures')>('./events/failures').warnOfLeak(target, type, count, maxListeners, true);
}

/** A listener's failure never reaches the dispatcher: it is an uncaught exception, one tick later. */
function reportFailure(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

/** Async as in Node, where what `handleEvent` throws is therefore reported a microtask later than a function's. */
async function callHandleEvent(listener: { handleEvent?: Callback }, event: Event): Promise<void> {
  if (listener.handleEvent) await listener.handleEvent(event);
}

function invoke(target: EventTarget, { listener, passive }: Registration, event: Event): void {
  const progress = progressOf(event);
  progress.inPassiveListener = passive && profile.eventHonoursPassiveAndReturnValue;
  try {
    const result = typeof listener === 'function' ? listener.call(target, event) : callHandleEvent(listener, event);
    // Against the standard, Node's later listeners see no currentTarget and no phase.
    progress.isDispatching = false;
    const then = result?.then;
    if (typeof then === 'function') then.call(result, undefined, reportFailure);
  } catch (error) {
    reportFailure(error);
  }
  progress.inPassiveListener = false;
}

function runListeners(target: EventTarget, chain: ListenerChain, event: Event): void {
  const progress = progressOf(event);
  for (let entry = chain.next, next; entry; entry = next) {
    next = entry.next;
    if (entry.removed) continue;
    if (progress.skipsOtherListeners && !entry.ignoresStop) {
      if (profile.libraryListenersIgnoreStop) continue;
      if (!entry.passive) return;
    }
    if (entry.once) {
      chain.remove(entry);
      target[didListen]?.(event.type);
    }
    invoke(target, entry, event);
  }
}

export class EventTarget {
  [state] = new TargetState();
  [willListen]?(type: string): void;
  [didListen]?(type: string): void;

  addEventListener(...args: [type: string, listener: object | null, options?: ListenerOptions | boolean]): void {
    const { chains } = stateOf(this);
    requireArguments(args, 'type', 'listener');
    const [type, listener, options] = [`${args[0]}`, args[1], readOptions(args[2])];
    const capture = Boolean(options.capture);
    if (options.signal?.aborted) return;
    if (!isListener(listener)) {
      const warning = new Error(`addEventListener called with ${listener} which has no effect.`);
      return process.emitWarning(
        Object.assign(warning, { name: 'AddEventListenerArgumentTypeWarning', target: this, type }),
      );
    }
    options.signal?.addEventListener(
      'abort',
      () => this.removeEventListener(type, listener, { capture }),
      onceRegardless,
    );

    const chain = chains.get(type) ?? new ListenerChain();
    if (chain.find(listener, capture)) return;
    this[willListen]?.(type);
    const [once, passive] = [Boolean(options.once), Boolean(options.passive)];
    chain.append({ listener, capture, once, passive, ignoresStop: Boolean(options[ignoresStop]) });
    chains.set(type, chain);
    warnIfLeaking(this, type, chain.size);
    this[didListen]?.(type);
  }

  removeEventListener(...args: [type: string, listener: object | null, options?: ListenerOptions | boolean]): void {
    stateOf(this);
    requireArguments(args, 'type', 'listener');
    const [type, listener, options] = args;
    const capture =
      typeof options === 'boolean' ? options && profile.removeListenerReadsBoolean : options?.capture === true;
    if (isListener(listener)) unregister(this, `${type}`, listener, capture);
  }

  dispatchEvent(...args: [event: Event]): boolean {
    const { chains } = stateOf(this);
    requireArguments(args, 'event');
    const [event] = args;
    if (!(event instanceof Event)) throw invalidArgType('event', 'an instance of Event', event);
    const progress = progressOf(event);
    if (progress.isDispatching) {
      throw codedError(Error, 'ERR_EVENT_RECURSION', `The event "${event.type}" is already being dispatched`);
    }
    progress.target = this;
    progress.isDispatching = true;
    const chain = chains.get(event.type);
    if (chain) runListeners(this, chain, event);
    progress.isDispatching = false;
    return !event.defaultPrevented;
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this.constructor.name : inspectAs(this, {}, options);
  }
}

exposeInterface(EventTarget);

/** Adds a property such as `onabort`. Its listener keeps the place in line that the first assignment gave it. */
export function defineEventHandler(prototype: EventTarget, type: string): void {
  Object.defineProperty(prototype, `on${type}`, {
    enumerable: true,
    configurable: true,
    get(this: EventTarget) {
      return stateOf(this).handlers[type] ?? null;
    },
    set(this: EventTarget, handler: unknown) {
      const { handlers } = stateOf(this);
      if (!(type in handlers)) {
        this.addEventListener(type, (event: Event) => {
          const current = handlers[type];
          return typeof current === 'function' ? current.call(this, event) : undefined;
        });
      }
      handlers[type] = handler;
    },
  });
}
