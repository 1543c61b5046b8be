// https://dom.spec.whatwg.org/#interface-event
import { host } from './host';
import { exposeInterface, requireArguments } from './idl';

export interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

export const phases = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

/** A stop on an event's way, with the target that listeners there see. */
export interface Stop {
  at: object;
  target: object;
}

/** What dispatch reads and writes. */
export class EventState {
  type = '';
  bubbles = false;
  cancelable = false;
  composed = false;
  isTrusted = false;
  isDispatching = false;
  isCanceled = false;
  isStopped = false;
  skipsOtherListeners = false;
  inPassiveListener = false;
  phase = phases.NONE;
  target: object | null = null;
  currentTarget: object | null = null;
  path: Stop[] = [];
  timeStamp = host.now();
  /** Is told when the program could tell the target from its parent. */
  onTargetSeen?: () => void;
}

// Registered symbols, since an event may be dispatched in another window than the one that made it.
export const eventState = Symbol.for('loopsim.eventState');
/** On a target in a closed shadow tree: a method that tells whether listeners on another target may not see it. */
export const isHiddenFrom = Symbol.for('loopsim.isHiddenFrom');

export function cancel(state: EventState): void {
  if (state.cancelable && !state.inPassiveListener) state.isCanceled = true;
}

function withTargetSeen(event: Event): EventState {
  event[eventState].onTargetSeen?.();
  return event[eventState];
}

/** An event's one own property, which is all that `JSON.stringify` shows of it. */
const trust = {
  enumerable: true,
  get(this: Event) {
    return this[eventState].isTrusted;
  },
};

export class Event {
  [eventState] = new EventState();
  declare readonly isTrusted: boolean;

  constructor(type: string, init: EventInit | null = null) {
    const opening = `Failed to construct '${new.target.name}': `;
    requireArguments(type === undefined ? 0 : 1, 1, opening);
    if (typeof init !== 'object') throw new TypeError(`${opening}The provided value is not of type 'EventInit'.`);
    Object.defineProperty(this, 'isTrusted', trust);
    const state = this[eventState];
    state.type = `${type}`;
    state.bubbles = Boolean(init?.bubbles);
    state.cancelable = Boolean(init?.cancelable);
    state.composed = Boolean(init?.composed);
  }

  get type() {
    return this[eventState].type;
  }

  get target() {
    return withTargetSeen(this).target;
  }

  get srcElement() {
    return withTargetSeen(this).target;
  }

  get currentTarget() {
    return this[eventState].currentTarget;
  }

  get eventPhase() {
    return withTargetSeen(this).phase;
  }

  get bubbles() {
    return this[eventState].bubbles;
  }

  get cancelable() {
    return this[eventState].cancelable;
  }

  get composed() {
    return this[eventState].composed;
  }

  get defaultPrevented() {
    return this[eventState].isCanceled;
  }

  get timeStamp() {
    host.noteStampSeen();
    return this[eventState].timeStamp;
  }

  get returnValue() {
    return !this[eventState].isCanceled;
  }

  set returnValue(value) {
    if (!value) cancel(this[eventState]);
  }

  get cancelBubble() {
    return this[eventState].isStopped;
  }

  set cancelBubble(value) {
    if (value) this[eventState].isStopped = true;
  }

  composedPath(): object[] {
    const { path, currentTarget } = withTargetSeen(this);
    const targets: { [isHiddenFrom]?(other: object | null): boolean }[] = path.map((stop) => stop.at);
    return targets.filter((target) => !target[isHiddenFrom]?.(currentTarget));
  }

  preventDefault(): void {
    cancel(this[eventState]);
  }

  stopPropagation(): void {
    this[eventState].isStopped = true;
  }

  stopImmediatePropagation(): void {
    this[eventState].isStopped = this[eventState].skipsOtherListeners = true;
  }

  initEvent(type: string, bubbles = false, cancelable = false): void {
    const state = this[eventState];
    if (state.isDispatching) return;
    state.type = `${type}`;
    state.bubbles = Boolean(bubbles);
    state.cancelable = Boolean(cancelable);
    state.isTrusted = state.isCanceled = state.isStopped = state.skipsOtherListeners = false;
    state.target = null;
  }
}

export class CustomEvent extends Event {
  #detail: unknown;

  constructor(type: string, init: (EventInit & { detail?: unknown }) | null = null) {
    super(type, init);
    this.#detail = init?.detail ?? null;
  }

  get detail() {
    return this.#detail;
  }

  initCustomEvent(type: string, bubbles = false, cancelable = false, detail: unknown = null): void {
    if (this[eventState].isDispatching) return;
    this.initEvent(type, bubbles, cancelable);
    this.#detail = detail;
  }
}

exposeInterface(Event, phases);
exposeInterface(CustomEvent);
