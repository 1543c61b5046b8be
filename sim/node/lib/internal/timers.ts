// The JavaScript face of timeouts and intervals. When they run is decided in sim/loop/node/timers.h.

import { type AsyncContext, currentContext, setContext } from './async_context';
import { profile } from './profile';
import { refuse } from './refuse';
import { Slots } from './slots';
import { validateCallback } from './validate';

const loop = binding('loop');
const { nextTimer, startTimer } = loop;
const { storesLiveOnResources } = profile;
const longestDelay = 2 ** 31 - 1;
const idle = -1;

const waiting = new Slots<Timeout>();
/** Of the waiting timers that have one. */
const contexts = new Map<Timeout, AsyncContext>();
const byNumber = new Map<string, Timeout>();
const warnedOf = new Set<string>();
let lastNumber = 1;

function warnOfDelay(delay: number): void {
  const warn = (fault: string, type: string) =>
    require<typeof import('../process')>('../process').default.emitWarning(
      `${delay} ${fault}.\nTimeout duration was set to 1.`,
      type,
    );
  const warnOnce = (fault: string, type: string) => {
    if (!profile.warnsOfNegativeAndNaNDelays || warnedOf.has(type)) return;
    warnedOf.add(type);
    warn(fault, type);
  };
  if (delay > longestDelay) warn('does not fit into a 32-bit signed integer', 'TimeoutOverflowWarning');
  else if (delay < 0) warnOnce('is a negative number', 'TimeoutNegativeWarning');
  else if (Number.isNaN(delay)) warnOnce('is not a number', 'TimeoutNaNWarning');
}

function toDelay(given: unknown): number {
  const delay = given === undefined ? 1 : (given as number) * 1;
  // As an integer, V8 keeps the delay inside the timer rather than in a box of its own.
  if (delay >= 1 && delay <= longestDelay) return (delay | 0) === delay ? delay | 0 : delay;
  warnOfDelay(delay);
  return 1;
}

// A timer's flags. With many timers, each field costs time and memory.
const isRef = 1;
const isInterval = 2;
const wasRefreshed = 4;
const isKnownByNumber = 8;
const hasContext = 16;

// Private methods would add a field too.
let start: (timer: Timeout) => Timeout;
let setRef: (timer: Timeout, ref: boolean) => void;
let cancel: (timer: Timeout) => void;

// The fields with an underscore are Node's: undocumented, but programs and packages read them.
export class Timeout {
  declare _idleTimeout: number;
  declare _onTimeout: Callback | null;
  declare _timerArgs: unknown[] | undefined;
  declare _repeat: number | null;
  declare _destroyed: boolean;

  #slot = idle;
  #flags = 0;
  /** What the loop was told. */
  #delay = 0;
  readonly #number = ++lastNumber;

  constructor(callback: Callback, delay: unknown, args: unknown[] | undefined, repeats: boolean, ref: boolean) {
    this._idleTimeout = toDelay(delay);
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = repeats ? this._idleTimeout : null;
    this.#flags = (ref ? isRef : 0) | (repeats ? isInterval : 0);
  }

  get _idleStart(): number {
    return this.#slot === idle ? refuse('_idleStart of a timer that has ended') : loop.timerStart(this.#slot);
  }

  get _idleNext(): never {
    return refuse("a timer's _idleNext");
  }

  refresh(): this {
    this.#flags |= wasRefreshed;
    if (this.#slot === idle) {
      if (this._idleTimeout >= 0) start(this);
    } else if (this._idleTimeout === this.#delay) {
      loop.refreshTimer(this.#slot);
    } else {
      refuse("changing a timer's _idleTimeout");
    }
    return this;
  }

  unref(): this {
    setRef(this, false);
    return this;
  }

  ref(): this {
    setRef(this, true);
    return this;
  }

  hasRef(): boolean {
    return (this.#flags & isRef) !== 0;
  }

  close(): this {
    cancel(this);
    return this;
  }

  [Symbol.dispose](): void {
    cancel(this);
  }

  [Symbol.toPrimitive](): number {
    if (!(this.#flags & isKnownByNumber)) byNumber.set(String(this.#number), this);
    this.#flags |= isKnownByNumber;
    return this.#number;
  }

  static {
    const keepContext = (timer: Timeout, context: AsyncContext) => {
      if (context) contexts.set(timer, context);
      else if (timer.#flags & hasContext) contexts.delete(timer);
      timer.#flags = context ? timer.#flags | hasContext : timer.#flags & ~hasContext;
    };

    start = (timer) => {
      timer._destroyed = false;
      const context = currentContext();
      if (context) keepContext(timer, context);
      timer.#delay = timer._idleTimeout;
      timer.#slot = waiting.add(timer);
      startTimer(timer.#slot, timer.#delay, (timer.#flags & isInterval) !== 0, (timer.#flags & isRef) !== 0, timer);
      return timer;
    };

    setRef = (timer, ref) => {
      timer.#flags = ref ? timer.#flags | isRef : timer.#flags & ~isRef;
      if (timer.#slot !== idle) loop.refTimer(timer.#slot, ref);
    };

    const end = (timer: Timeout) => {
      waiting.take(timer.#slot);
      if (timer.#flags & hasContext) keepContext(timer, undefined);
      timer.#slot = idle;
      timer._destroyed = true;
      if (timer.#flags & isKnownByNumber) byNumber.delete(String(timer.#number));
    };

    const afterCallback = (timer: Timeout) => {
      if (storesLiveOnResources) keepContext(timer, currentContext());
      if (timer._repeat !== (timer.#flags & isInterval ? timer.#delay : null)) {
        return timer._repeat ? refuse("changing a timer's _repeat") : cancel(timer);
      }
      if (!(timer.#flags & (isInterval | wasRefreshed))) end(timer);
    };

    cancel = (timer) => {
      if (!timer._onTimeout) return;
      timer._onTimeout = null;
      if (timer.#slot !== idle) {
        loop.clearTimer(timer.#slot);
        end(timer);
      } else if (profile.hasModernTimers) {
        return; // It has fired, and `refresh` can still revive it.
      } else {
        loop.clearEndedTimer(timer._idleTimeout);
      }
      timer._idleTimeout = -1;
    };

    const runTimer = (timer: Timeout) => {
      timer.#flags &= ~wasRefreshed;
      if (timer.#flags & hasContext) setContext(contexts.get(timer));
      try {
        if (timer._timerArgs) timer._onTimeout?.(...timer._timerArgs);
        else timer._onTimeout?.();
      } finally {
        if (timer.#slot !== idle) afterCallback(timer);
      }
    };

    binding('realm').setHooks({
      runTimers(firstSlot) {
        for (let slot = firstSlot; slot !== idle; slot = nextTimer()) {
          runTimer(waiting.get(slot));
          setContext(undefined);
        }
      },
      fetchTimers(...slots) {
        const found: unknown[] = slots;
        for (let index = 0; index < slots.length; index++) {
          const timer = waiting.get(slots[index]);
          // The test reads both ends of the object.
          if (waiting.has(slots[index]) && timer.#slot !== idle && !timer._destroyed) found[index] = timer._onTimeout;
        }
        return found;
      },
    });
  }
}

if (!profile.hasModernTimers) {
  for (const name of ['hasRef', Symbol.toPrimitive]) Reflect.deleteProperty(Timeout.prototype, name);
}

export function setTimeout(callback: Callback, delay?: unknown, ...args: unknown[]): Timeout {
  validateCallback(callback);
  return start(new Timeout(callback, delay, args.length > 0 ? args : undefined, false, true));
}

export function setInterval(callback: Callback, delay?: unknown, ...args: unknown[]): Timeout {
  validateCallback(callback);
  return start(new Timeout(callback, delay, args.length > 0 ? args : undefined, true, true));
}

export const startTimeout = (...settings: ConstructorParameters<typeof Timeout>): Timeout =>
  start(new Timeout(...settings));

export const setUnrefTimeout = (callback: Callback, delay: number): Timeout =>
  startTimeout(callback, delay, undefined, false, false);

export function clearTimeout(timer: unknown): void {
  const found = typeof timer === 'number' || typeof timer === 'string' ? byNumber.get(String(timer)) : timer;
  if (found instanceof Timeout) cancel(found);
}

export function clearInterval(timer: unknown): void {
  clearTimeout(timer);
}

/** Points `util.promisify` at the function of the same name in `timers/promises`. */
export function linkPromiseForm(api: typeof setTimeout | Callback, name: 'setTimeout' | 'setImmediate'): void {
  Object.defineProperty(api, Symbol.for('nodejs.util.promisify.custom'), {
    enumerable: true,
    get: () => require<typeof import('../timers/promises')>('../timers/promises').default[name],
  });
}

linkPromiseForm(setTimeout, 'setTimeout');
