// The JavaScript face of timeouts and intervals. When they run is decided in sim/loop/timers.h.

import { type AsyncContext, currentContext, setContext } from './async_context';
import { profile } from './profile';
import { refuse } from './refuse';
import { Slots } from './slots';
import { validateCallback } from './validate';

const loop = binding('loop');
const longestDelay = 2 ** 31 - 1;
const idle = -1;

const waiting = new Slots<Timeout>();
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

let cancel: (timer: Timeout) => void;

// The fields with an underscore are Node's: undocumented, but programs and packages read them.
export class Timeout {
  _idleTimeout: number;
  _onTimeout: Callback | null;
  _timerArgs: unknown[] | undefined;
  _repeat: number | null;
  _destroyed = false;

  #slot = idle;
  #context: AsyncContext;
  #ref: boolean;
  readonly #period: number | null;
  #refreshed = false;
  readonly #number = ++lastNumber;
  #isKnownByNumber = false;

  constructor(callback: Callback, delay: unknown, args: unknown[] | undefined, repeats: boolean, ref: boolean) {
    this._idleTimeout = toDelay(delay);
    this._onTimeout = callback;
    this._timerArgs = args;
    this._repeat = this.#period = repeats ? this._idleTimeout : null;
    this.#ref = ref;
    this.#start();
  }

  get _idleStart(): number {
    return this.#slot === idle ? refuse('_idleStart of a timer that has ended') : loop.timerStart(this.#slot);
  }

  get _idleNext(): never {
    return refuse("a timer's _idleNext");
  }

  refresh(): this {
    this.#refreshed = true;
    if (this.#slot !== idle) loop.refreshTimer(this.#slot);
    else if (this._idleTimeout >= 0) this.#start();
    return this;
  }

  unref(): this {
    return this.#setRef(false);
  }

  ref(): this {
    return this.#setRef(true);
  }

  hasRef(): boolean {
    return this.#ref;
  }

  close(): this {
    cancel(this);
    return this;
  }

  [Symbol.dispose](): void {
    cancel(this);
  }

  [Symbol.toPrimitive](): number {
    if (!this.#isKnownByNumber) byNumber.set(String(this.#number), this);
    this.#isKnownByNumber = true;
    return this.#number;
  }

  #start(): void {
    this._destroyed = false;
    this.#context = currentContext();
    this.#slot = waiting.add(this);
    loop.startTimer(this.#slot, this._idleTimeout, this.#period !== null, this.#ref);
  }

  #setRef(ref: boolean): this {
    this.#ref = ref;
    if (this.#slot !== idle) loop.refTimer(this.#slot, ref);
    return this;
  }

  #afterCallback(): void {
    if (profile.storesLiveOnResources) this.#context = currentContext();
    if (this._repeat !== this.#period) return this._repeat ? refuse("changing a timer's _repeat") : cancel(this);
    if (this.#period === null && !this.#refreshed) this.#end();
  }

  #end(): void {
    waiting.take(this.#slot);
    this.#slot = idle;
    this._destroyed = true;
    if (this.#isKnownByNumber) byNumber.delete(String(this.#number));
  }

  static {
    cancel = (timer) => {
      if (!timer._onTimeout) return;
      timer._onTimeout = null;
      if (timer.#slot !== idle) {
        loop.clearTimer(timer.#slot);
        timer.#end();
      } else if (profile.hasModernTimers) {
        return; // It has fired, and `refresh` can still revive it.
      } else {
        loop.clearEndedTimer(timer._idleTimeout);
      }
      timer._idleTimeout = -1;
    };

    binding('realm').setHooks({
      runTimer(slot) {
        const timer = waiting.get(slot);
        timer.#refreshed = false;
        if (timer.#context) setContext(timer.#context);
        try {
          if (timer._timerArgs) timer._onTimeout?.(...timer._timerArgs);
          else timer._onTimeout?.();
        } finally {
          if (timer.#slot !== idle) timer.#afterCallback();
        }
      },
    });
  }
}

if (!profile.hasModernTimers) {
  for (const name of ['hasRef', Symbol.toPrimitive]) Reflect.deleteProperty(Timeout.prototype, name);
}

export function setTimeout(callback: Callback, delay?: unknown, ...args: unknown[]): Timeout {
  validateCallback(callback);
  return new Timeout(callback, delay, args.length > 0 ? args : undefined, false, true);
}

export function setInterval(callback: Callback, delay?: unknown, ...args: unknown[]): Timeout {
  validateCallback(callback);
  return new Timeout(callback, delay, args.length > 0 ? args : undefined, true, true);
}

export const setUnrefTimeout = (callback: Callback, delay: number): Timeout =>
  new Timeout(callback, delay, undefined, false, false);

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
