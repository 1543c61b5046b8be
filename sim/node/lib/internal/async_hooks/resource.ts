import { currentContext, setContext } from '../async_context';
import { codedError } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateFunction, validateString } from '../validate';

const { apply } = Reflect;

export type ResourceOptions = number | { triggerAsyncId?: unknown };

/** Keeps the context in which it was made. */
export class AsyncResource {
  #context = currentContext();
  readonly #trigger: unknown;

  constructor(type: unknown, options: ResourceOptions = {}) {
    validateString(type, 'type');
    const trigger = typeof options === 'number' ? options : options.triggerAsyncId;
    if (trigger !== undefined && !(Number.isSafeInteger(trigger) && (trigger as number) >= -1))
      throw codedError(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${trigger}`);
    this.#trigger = trigger;
  }

  runInAsyncScope(action: Callback, receiver?: unknown, ...args: unknown[]): unknown {
    const before = currentContext();
    setContext(this.#context);
    try {
      return apply(action, receiver, args);
    } finally {
      if (profile.storesLiveOnResources) this.#context = currentContext();
      setContext(before);
    }
  }

  /** Only a hook could tell, and hooks are refused. */
  emitDestroy(): this {
    return this;
  }

  // Node numbers every promise, tick and handle of its own too.
  asyncId(): never {
    return refuse("an AsyncResource's asyncId");
  }

  triggerAsyncId(): unknown {
    return this.#trigger ?? refuse("an AsyncResource's triggerAsyncId");
  }

  bind(action: unknown, receiver?: unknown): Callback {
    validateFunction(action, 'fn');
    const run = (caller: unknown, args: unknown[]) =>
      this.runInAsyncScope(action, receiver === undefined ? caller : receiver, ...args);
    function bound(this: unknown, ...args: unknown[]): unknown {
      return run(this, args);
    }
    Object.defineProperty(bound, 'length', { value: action.length });
    return profile.boundFunctionsNameResource ? Object.assign(bound, { asyncResource: this }) : bound;
  }

  static bind(action: Callback, type?: unknown, receiver?: unknown): Callback {
    return new AsyncResource(type || action.name || 'bound-anonymous-fn').bind(action, receiver);
  }
}

if (!profile.asyncResourcesBind) {
  for (const owner of [AsyncResource, AsyncResource.prototype]) Reflect.deleteProperty(owner, 'bind');
}
