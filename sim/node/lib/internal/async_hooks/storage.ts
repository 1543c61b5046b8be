import { currentContext, setContext } from '../async_context';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateObject } from '../validate';
import { AsyncResource } from './resource';

const { apply } = Reflect;

export class AsyncLocalStorage {
  readonly #defaultValue: unknown;
  readonly #name: string = '';
  /** Before Node 24, `disable` hides the store in every context. Since then it drops it from the current one. */
  #isDisabled = false;

  constructor(options: unknown = {}) {
    if (!profile.storageTakesOptions) return;
    validateObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    if (options.name !== undefined) this.#name = `${options.name}`;
  }

  static bind(action: Callback): Callback {
    return AsyncResource.bind(action);
  }

  static snapshot(): Callback {
    return AsyncResource.bind((action: Callback, ...args: unknown[]) => action(...args));
  }

  get name(): string {
    return this.#name;
  }

  getStore(): unknown {
    const context = this.#isDisabled ? undefined : currentContext();
    return context?.has(this) ? context.get(this) : this.#defaultValue;
  }

  enterWith(store: unknown): void {
    this.#isDisabled = false;
    setContext(new Map(currentContext()).set(this, store));
  }

  run(store: unknown, action: Callback, ...args: unknown[]): unknown {
    const before = this.getStore();
    if (Object.is(before, store)) return apply(action, null, args);
    this.enterWith(store);
    try {
      return apply(action, null, args);
    } finally {
      // Not the whole context: what other storages have entered meanwhile stays.
      setContext(new Map(currentContext()).set(this, before));
    }
  }

  exit(action: Callback, ...args: unknown[]): unknown {
    return this.run(undefined, action, ...args);
  }

  disable(): void {
    if (profile.storesLiveOnResources) this.#isDisabled = true;
    else currentContext()?.delete(this);
  }

  withScope(): never {
    return refuse('AsyncLocalStorage.prototype.withScope');
  }
}

if (!profile.storageTakesOptions) Reflect.deleteProperty(AsyncLocalStorage.prototype, 'name');
if (!profile.storageHasScopes) Reflect.deleteProperty(AsyncLocalStorage.prototype, 'withScope');
