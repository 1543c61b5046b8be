import { codedError, illegalConstructor, invalidArgType } from './errors';
import { Event, inspectAs, progressOf } from './event';
import { defineEventHandler, EventTarget, stateOf, willListen } from './event_target';
import { profile } from './profile';
import { setUnrefTimeout } from './timers';
import { validateAbortSignal, validateInteger } from './validate';
import { customInspect, exposeInterface, type InspectOptions } from './web_class';

class SignalState {
  aborted = false;
  reason: unknown;
  /** What a signal made by `any` follows. None of these is such a signal itself. */
  sources?: Set<AbortSignal>;
  followers = new Set<AbortSignal>();
}

const state = Symbol('state');
const permission = Symbol('permission');
const newSignal = () => new AbortSignal(permission);

function domException(message: string, name: string): Error {
  return new (require<typeof import('./dom_exception')>('./dom_exception').DOMException)(message, name);
}

const defaultReason = () => domException('This operation was aborted', 'AbortError');

/** False if the signal was aborted already. */
function markAborted(signal: AbortSignal, reason: unknown): boolean {
  if (signal[state].aborted) return false;
  Object.assign(signal[state], { aborted: true, reason });
  return true;
}

function announce(signal: AbortSignal): void {
  const event = new Event('abort');
  progressOf(event).isTrusted = true;
  signal.dispatchEvent(event);
}

function abort(signal: AbortSignal, reason: unknown): void {
  if (!markAborted(signal, reason)) return;
  const { followers } = signal[state];
  if (profile.abortMarksFollowersFirst) {
    const marked = [...followers].filter((follower) => markAborted(follower, reason));
    [signal, ...marked].forEach(announce);
  } else {
    announce(signal);
    for (const follower of followers) abort(follower, reason);
  }
}

function follow(signal: AbortSignal): void {
  for (const source of signal[state].sources ?? []) source[state].followers.add(signal);
}

/** In Node 24 a signal made by `any` follows its sources only once it has a listener. Until then it looks when asked. */
function currentState(signal: AbortSignal): SignalState {
  if (profile.anySignalFollowsLazily) {
    for (const source of signal[state].sources ?? []) if (source[state].aborted) abort(signal, source[state].reason);
  }
  return signal[state];
}

function listOfSignals(signals: Iterable<AbortSignal>): AbortSignal[] {
  if (!profile.anySignalTakesIterables && !Array.isArray(signals)) {
    throw invalidArgType('signals', 'an instance of Array', signals);
  }
  if (typeof signals !== 'object' || typeof signals?.[Symbol.iterator] !== 'function') {
    throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'signals can not be converted to sequence.');
  }
  return Array.from(signals, (signal, i) => {
    if (!(signal instanceof AbortSignal)) throw invalidArgType(`signals[${i}]`, 'an instance of AbortSignal', signal);
    return signal;
  });
}

export class AbortSignal extends EventTarget {
  [state] = new SignalState();
  declare onabort: Callback | null;

  constructor(key: unknown = undefined) {
    if (key !== permission) throw illegalConstructor();
    super();
    if (profile.signalsHaveNoListenerLimit) stateOf(this).maxListeners = 0;
  }

  get aborted(): boolean {
    return currentState(this).aborted;
  }

  get reason(): unknown {
    return currentState(this).reason;
  }

  throwIfAborted(): void {
    const { aborted, reason } = currentState(this);
    if (aborted) throw reason;
  }

  static abort(reason: unknown = defaultReason()): AbortSignal {
    const signal = newSignal();
    markAborted(signal, reason);
    return signal;
  }

  static timeout(delay: number): AbortSignal {
    validateInteger(delay, 'delay', 0, 2 ** 32 - 1);
    const signal = newSignal();
    setUnrefTimeout(
      () => abort(signal, domException('The operation was aborted due to timeout', 'TimeoutError')),
      delay,
    );
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const given = listOfSignals(signals);
    const result = newSignal();
    const aborted = given.find((signal) => signal.aborted);
    if (aborted) {
      markAborted(result, aborted.reason);
      return result;
    }
    const sources = (result[state].sources = new Set());
    for (const signal of given) for (const source of signal[state].sources ?? [signal]) sources.add(source);
    if (!profile.anySignalFollowsLazily) follow(result);
    return result;
  }

  override [willListen](type: string): void {
    if (type === 'abort' && !currentState(this).aborted) follow(this);
  }

  override [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this : inspectAs(this, { aborted: this.aborted }, options);
  }
}

export class AbortController {
  #signal = newSignal();

  get signal(): AbortSignal {
    return this.#signal;
  }

  abort(reason: unknown = defaultReason()): void {
    abort(this.#signal, reason);
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this : inspectAs(this, { signal: this.signal }, options);
  }
}

/** Unlike `validateAbortSignal`, does not accept a missing signal. */
export function requireSignal(signal: unknown): void {
  if (signal === undefined) throw invalidArgType('signal', 'an instance of AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
}

exposeInterface(AbortSignal);
exposeInterface(AbortController);
for (const name of ['reason', 'throwIfAborted'])
  Object.defineProperty(AbortSignal.prototype, name, { enumerable: false });
defineEventHandler(AbortSignal.prototype, 'abort');
if (!profile.hasAnySignal) Reflect.deleteProperty(AbortSignal, 'any');
