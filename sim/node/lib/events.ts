// EventEmitter. Every program loads this file, so the functions around the class live in internal/events.
import { profile } from './internal/profile';

export type EventName = string | symbol;
export type Listener = Callback & { listener?: Callback };
type ListenerList = Listener[] & { warned?: boolean };
/** A lone listener is stored bare. Packages read this layout, and inspect shows it. */
type Listeners = Record<EventName, Listener | ListenerList | undefined>;
type Options = { captureRejections?: boolean };

export interface Emitter {
  _events: Listeners | undefined;
  _eventsCount: number;
  _maxListeners: number | undefined;
  [capturesRejections]?: boolean;
  [keepsShape]?: boolean;
  setMaxListeners(most: number): this;
  getMaxListeners(): number;
  emit(type: EventName, ...args: unknown[]): boolean;
  addListener(type: EventName, listener: Callback): this;
  on(type: EventName, listener: Callback): this;
  prependListener(type: EventName, listener: Callback): this;
  once(type: EventName, listener: Callback): this;
  prependOnceListener(type: EventName, listener: Callback): this;
  removeListener(type: EventName, listener: Callback): this;
  off(type: EventName, listener: Callback): this;
  removeAllListeners(type?: EventName): this;
  listeners(type: EventName): Callback[];
  rawListeners(type: EventName): Callback[];
  listenerCount(type: EventName, listener?: Callback): number;
  eventNames(): EventName[];
}

export const capturesRejections = Symbol('kCapture');
/** Set when the emitter came with its own `_events`, as streams do: a removed event then keeps its key. */
const keepsShape = Symbol('shapeMode');
const emittingMark = Symbol('events.emitting');
const errorMonitor = Symbol('events.errorMonitor');
let defaultMaxListeners = 10;

const failures = () => require<typeof import('./internal/events/failures')>('./internal/events/failures');
const waiting = () => require<typeof import('./internal/events/waiting')>('./internal/events/waiting');
const sources = () => require<typeof import('./internal/events/sources')>('./internal/events/sources');
const validate = () => require<typeof import('./internal/validate')>('./internal/validate');

function checkListener(listener: unknown): void {
  if (typeof listener !== 'function') (validate().validateFunction as Callback)(listener, 'listener');
}

const checkBoolean = (value: unknown, name: string) => (validate().validateBoolean as Callback)(value, name);

function checkLimit(most: unknown, name: string): void {
  if (typeof most !== 'number' || !(most >= 0)) throw failures().invalidLimit(most, name);
}

function forgetAll(emitter: Emitter): void {
  emitter._events = Object.create(null);
  emitter._eventsCount = 0;
}

function forget(emitter: Emitter, events: Listeners, type: EventName): void {
  if (--emitter._eventsCount === 0) forgetAll(emitter);
  else delete events[type];
}

function setKeepsShape(emitter: Emitter, keeps: boolean): void {
  if (profile.emitterKeepsShape) emitter[keepsShape] = keeps;
}

const limitOf = (emitter: Emitter): number => emitter._maxListeners ?? EventEmitter.defaultMaxListeners;
const unwrap = (listener: Listener): Callback => listener.listener ?? listener;
const matches = (stored: Listener, listener: Callback) => stored === listener || stored.listener === listener;

function copyOfListeners(emitter: Emitter, type: EventName): Listener[] {
  const stored = emitter._events?.[type];
  if (stored === undefined) return [];
  return typeof stored === 'function' ? [stored] : stored.slice();
}

function add(emitter: Emitter, type: EventName, listener: Listener, first: boolean): Emitter {
  checkListener(listener);
  if (emitter._events === undefined) forgetAll(emitter);
  else if (emitter._events.newListener !== undefined) emitter.emit('newListener', type, unwrap(listener));

  const events = emitter._events as Listeners;
  let list = events[type];
  if (list === undefined) {
    events[type] = listener;
    emitter._eventsCount++;
    return emitter;
  }
  if (typeof list === 'function') {
    list = events[type] = [list];
    if (profile.emitterMarksListenerLists) Object.assign(list, { [emittingMark]: 0 });
  }
  if (first) list.unshift(listener);
  else list.push(listener);

  const most = limitOf(emitter);
  if (most > 0 && list.length > most && !list.warned) {
    list.warned = true;
    failures().warnOfLeak(emitter, type, list.length, most);
  }
  return emitter;
}

function wrapOnce(emitter: Emitter, type: EventName, listener: Callback): Listener {
  checkListener(listener);
  let fired = false;
  function onceWrapper(...args: unknown[]) {
    if (fired) return undefined;
    emitter.removeListener(type, wrapper);
    fired = true;
    __steps.heard?.(listener, args);
    return Reflect.apply(listener, emitter, args);
  }
  const wrapper: Listener = onceWrapper.bind(undefined);
  wrapper.listener = listener;
  return wrapper;
}

function deliver(emitter: Emitter, listener: Listener, type: EventName, args: unknown[]): void {
  __steps.heard?.(listener, args);
  const result = Reflect.apply(listener, emitter, args);
  if (result !== undefined && result !== null && emitter[capturesRejections]) {
    failures().captureRejection(emitter, result, type, args);
  }
}

const methods: Omit<Emitter, 'on' | 'off' | `_${string}`> & ThisType<Emitter> = {
  setMaxListeners(most) {
    checkLimit(most, 'setMaxListeners');
    this._maxListeners = most;
    return this;
  },

  getMaxListeners() {
    return limitOf(this);
  },

  emit(type, ...args) {
    const events = this._events;
    if (type === 'error') {
      if (events?.[errorMonitor] !== undefined) this.emit(errorMonitor, ...args);
      if (events?.error === undefined) throw failures().unhandledError(args[0]);
    }
    const stored = events?.[type];
    if (stored === undefined) return false;
    if (typeof stored === 'function') {
      deliver(this, stored, type, args);
    } else {
      const snapshot = stored.slice();
      for (let i = 0; i < snapshot.length; i++) deliver(this, snapshot[i], type, args);
    }
    return true;
  },

  addListener(type, listener) {
    return add(this, type, listener, false);
  },

  prependListener(type, listener) {
    return add(this, type, listener, true);
  },

  once(type, listener) {
    this.on(type, wrapOnce(this, type, listener));
    return this;
  },

  prependOnceListener(type, listener) {
    this.prependListener(type, wrapOnce(this, type, listener));
    return this;
  },

  removeListener(type, listener) {
    checkListener(listener);
    const events = this._events;
    const stored = events?.[type];
    if (events === undefined || stored === undefined) return this;
    if (typeof stored === 'function') {
      if (!matches(stored, listener)) return this;
      listener = unwrap(stored);
      if (this[keepsShape]) {
        events[type] = undefined;
        this._eventsCount--;
      } else {
        forget(this, events, type);
      }
    } else {
      let index = stored.length - 1;
      while (index >= 0 && !matches(stored[index], listener)) index--;
      if (index < 0) return this;
      stored.splice(index, 1);
      if (stored.length === 1) events[type] = stored[0];
    }
    if (events.removeListener !== undefined) this.emit('removeListener', type, listener);
    return this;
  },

  removeAllListeners(...args) {
    const events = this._events;
    if (events === undefined) return this;
    const isWatched = events.removeListener !== undefined;
    if (args.length === 0) {
      if (isWatched) {
        for (const type of Reflect.ownKeys(events)) if (type !== 'removeListener') this.removeAllListeners(type);
        this.removeAllListeners('removeListener');
      }
      forgetAll(this);
    } else {
      const type = args[0] as EventName;
      if (isWatched) {
        for (const listener of copyOfListeners(this, type).reverse()) this.removeListener(type, listener);
        return this;
      }
      if (events[type] !== undefined) forget(this, events, type);
    }
    setKeepsShape(this, false);
    return this;
  },

  listeners(type) {
    return copyOfListeners(this, type).map(unwrap);
  },

  rawListeners(type) {
    return copyOfListeners(this, type);
  },

  listenerCount(type, listener) {
    const stored = this._events?.[type];
    if (stored === undefined) return 0;
    if (listener) return copyOfListeners(this, type).filter((each) => matches(each, listener)).length;
    return typeof stored === 'function' ? 1 : stored.length;
  },

  eventNames() {
    const events = this._events;
    if (events === undefined || this._eventsCount <= 0) return [];
    return Reflect.ownKeys(events).filter((type) => !profile.emitterNamesOnlyLiveEvents || events[type] !== undefined);
  },
};

type Waiting = ReturnType<typeof waiting>;
type Sources = ReturnType<typeof sources>;

const statics = {
  addAbortListener: (...args: Parameters<Sources['addAbortListener']>) => sources().addAbortListener(...args),
  once: (...args: Parameters<Waiting['once']>) => waiting().once(...args),
  on: (...args: Parameters<Waiting['on']>) => waiting().on(...args),
  getEventListeners: (source: object, type: EventName) => sources().getEventListeners(source, type),
  getMaxListeners: (source: object) => sources().getMaxListeners(source),
  listenerCount: (source: object, type: EventName) => sources().listenerCount(source, type),
  usingDomains: false,
  get EventEmitterAsyncResource(): unknown {
    return require<typeof import('./internal/async_hooks/emitter')>('./internal/async_hooks/emitter')
      .EventEmitterAsyncResource;
  },
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  errorMonitor,

  get captureRejections() {
    return EventEmitter.prototype[capturesRejections];
  },
  set captureRejections(captures) {
    checkBoolean(captures, 'EventEmitter.captureRejections');
    EventEmitter.prototype[capturesRejections] = captures;
  },

  get defaultMaxListeners() {
    return defaultMaxListeners;
  },
  set defaultMaxListeners(most) {
    checkLimit(most, 'defaultMaxListeners');
    defaultMaxListeners = most;
  },

  setMaxListeners(most = defaultMaxListeners, ...targets: object[]) {
    checkLimit(most, 'setMaxListeners');
    if (targets.length === 0) defaultMaxListeners = most;
    for (const target of targets) sources().setMaxListeners(target, most);
  },

  init(this: Emitter, options?: Options) {
    const hasOwnEvents = this._events !== undefined && this._events !== Object.getPrototypeOf(this)._events;
    if (!hasOwnEvents) forgetAll(this);
    setKeepsShape(this, hasOwnEvents);
    this._maxListeners ||= undefined;
    if (!profile.emitterCapturesRejections) return;
    if (options?.captureRejections) checkBoolean(options.captureRejections, 'options.captureRejections');
    this[capturesRejections] = options?.captureRejections || EventEmitter.prototype[capturesRejections];
  },
};

type EventEmitter = Emitter;
type Constructor = typeof statics & {
  new (options?: Options): Emitter;
  (this: object, options?: Options): void;
  prototype: Emitter;
};

// Not a class, because programs older than classes call it on an object of their own.
const EventEmitter = function EventEmitter(this: Emitter, options?: Options) {
  (EventEmitter as Constructor).init.call(this, options);
} as Constructor;

Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors(statics));
Object.assign(EventEmitter, { EventEmitter });
Object.defineProperty(EventEmitter.prototype, capturesRejections, { value: false, writable: true });
Object.assign(EventEmitter.prototype, { _events: undefined, _eventsCount: 0, _maxListeners: undefined }, methods, {
  on: methods.addListener,
  off: methods.removeListener,
});

export default EventEmitter;
