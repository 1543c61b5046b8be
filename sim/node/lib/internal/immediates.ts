// The JavaScript face of setImmediate. When they run is decided in sim/loop/node/immediates.h.

import { currentContext, setContext } from './async_context';
import { profile } from './profile';
import { refuse } from './refuse';
import { Slots } from './slots';
import { linkPromiseForm } from './timers';
import { validateCallback } from './validate';

const loop = binding('loop');
const waiting = new Slots<Immediate>();

let cancel: (immediate: Immediate) => void;

export class Immediate {
  _onImmediate: Callback | null;
  _argv: unknown[] | undefined;
  _destroyed = false;

  readonly #slot = waiting.add(this);
  readonly #context = currentContext();
  #ref = true;

  constructor(callback: Callback, args: unknown[] | undefined) {
    this._onImmediate = callback;
    this._argv = args;
    loop.addImmediate(this.#slot);
  }

  ref(): this {
    return this.#setRef(true);
  }

  unref(): this {
    return this.#setRef(false);
  }

  hasRef(): boolean {
    return this.#ref && !this._destroyed;
  }

  [Symbol.dispose](): void {
    cancel(this);
  }

  #setRef(ref: boolean): this {
    this.#ref = ref;
    if (!this._destroyed) loop.refImmediate(this.#slot, ref);
    return this;
  }

  static {
    cancel = (immediate) => {
      if (immediate._destroyed) return;
      loop.clearImmediate(immediate.#slot);
      waiting.take(immediate.#slot);
      immediate._destroyed = true;
      immediate._onImmediate = null;
    };

    binding('realm').setHooks({
      runImmediate(slot) {
        const immediate = waiting.take(slot);
        immediate._destroyed = true;
        if (immediate.#context) setContext(immediate.#context);
        if (immediate._argv) immediate._onImmediate?.(...immediate._argv);
        else immediate._onImmediate?.();
        immediate._onImmediate = null;
      },
    });
  }
}

if (!profile.hasModernTimers) Reflect.deleteProperty(Immediate.prototype, 'hasRef');

export function setImmediate(callback: Callback, ...args: unknown[]): Immediate {
  validateCallback(callback);
  return new Immediate(callback, args.length > 0 ? args : undefined);
}

export function clearImmediate(immediate: unknown): void {
  if (immediate instanceof Immediate) cancel(immediate);
  else if (immediate && !profile.clearImmediateIgnoresOthers)
    refuse("clearImmediate of something else, which corrupts this release's queue,");
}

linkPromiseForm(setImmediate, 'setImmediate');
