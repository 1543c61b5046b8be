// An EventTarget that also passes for an EventEmitter, as a MessagePort does.

import { Event, EventTarget, stateOf } from '../event_target';
import { validateString } from '../validate';
import { exposeInterface } from '../web_class';

/** What a listener that was added by `on` gets in place of the event. */
export const plainValues = new WeakMap<Event, unknown>();
const wrappers = new WeakMap<Callback, Callback>();

function wrapperFor(listener: Callback): Callback {
  if (typeof listener !== 'function') return listener;
  if (!wrappers.has(listener)) {
    wrappers.set(listener, function (this: unknown, event: Event) {
      return listener.call(this, plainValues.has(event) ? plainValues.get(event) : event);
    });
  }
  return wrappers.get(listener) as Callback;
}

export class NodeEventTarget extends EventTarget {
  on(type: string, listener: Callback): this {
    this.addEventListener(type, wrapperFor(listener));
    return this;
  }

  addListener(type: string, listener: Callback): this {
    return this.on(type, listener);
  }

  once(type: string, listener: Callback): this {
    this.addEventListener(type, wrapperFor(listener), { once: true });
    return this;
  }

  off(type: string, listener: Callback): this {
    this.removeEventListener(type, wrapperFor(listener));
    this.removeEventListener(type, listener);
    return this;
  }

  removeListener(type: string, listener: Callback): this {
    return this.off(type, listener);
  }

  /** As in Node, a port is not told, and so stays started. */
  removeAllListeners(type?: string): this {
    const { chains } = stateOf(this);
    if (type === undefined) chains.clear();
    else chains.delete(`${type}`);
    return this;
  }

  emit(type: string, value?: unknown): boolean {
    validateString(type, 'type');
    const hadListeners = this.listenerCount(type) > 0;
    const event = Object.assign(new Event(type), type === 'message' ? { data: value } : { detail: value });
    plainValues.set(event, value);
    this.dispatchEvent(event);
    return hadListeners;
  }

  listenerCount(type: string): number {
    return stateOf(this).chains.get(`${type}`)?.size ?? 0;
  }

  eventNames(): string[] {
    return [...stateOf(this).chains.keys()].filter((type) => this.listenerCount(type) > 0);
  }

  setMaxListeners(most: number): void {
    stateOf(this).maxListeners = most;
  }

  getMaxListeners(): number {
    return stateOf(this).maxListeners;
  }
}

export class MessageEvent extends Event {
  readonly #init: { data?: unknown; origin?: string; lastEventId?: string; source?: unknown; ports?: unknown[] };

  constructor(type: string, init = {}) {
    super(type, init);
    this.#init = { ...init };
  }

  get data(): unknown {
    return 'data' in this.#init ? this.#init.data : null;
  }

  get origin(): string {
    return this.#init.origin ?? '';
  }

  get lastEventId(): string {
    return this.#init.lastEventId ?? '';
  }

  get source(): unknown {
    return this.#init.source ?? null;
  }

  get ports(): unknown[] {
    return (this.#init.ports ??= []);
  }
}

exposeInterface(MessageEvent);
