import { invalidArgType } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { nextTick } from '../ticks';
import { validateFunction } from '../validate';

type Name = string | symbol;

interface Store {
  run(store: unknown, action: () => unknown): unknown;
}

/** The channels on which Node itself publishes, and loopsim does not. */
const builtIn = new RegExp(
  String.raw`^(tracing:)?(child_process(\.spawn)?|worker_threads|udp\.socket|process\.execve|node\.test|` +
    String.raw`console\.(log|info|debug|warn|error)|module\.(import|require)|undici:.+|` +
    String.raw`(net|http2)\.(client|server)\..+|locks\.request\..+|quic\.(endpoint|session|stream)\..+)(:\w+)?$`,
);

const channels = new Map<unknown, Channel>();

/** A subscriber's failure is no concern of the publisher's. */
function throwLater(error: unknown): void {
  nextTick(() => require<typeof import('../uncaught')>('../uncaught').handleUncaught(error, 'uncaughtException'));
}

export class Channel {
  // Replaced on each change, so that a publication goes to those who had subscribed when it began.
  #subscribers: Callback[] = [];
  readonly #stores = new Map<Store, Callback | undefined>();

  constructor(readonly name: Name) {
    channels.set(name, this);
  }

  get hasSubscribers(): boolean {
    return this.#subscribers.length + this.#stores.size > 0;
  }

  subscribe(subscriber: unknown): void {
    validateFunction(subscriber, 'subscription');
    this.#checkIsPublished();
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  unsubscribe(subscriber: unknown): boolean {
    const place = this.#subscribers.indexOf(subscriber as Callback);
    this.#subscribers = this.#subscribers.filter((_, index) => index !== place);
    return place !== -1;
  }

  bindStore(store: Store, transform?: Callback): void {
    this.#checkIsPublished();
    this.#stores.set(store, transform);
  }

  unbindStore(store: Store): boolean {
    return this.#stores.delete(store);
  }

  publish(message: unknown): void {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** The store that was bound last is entered first. */
  runStores(message: unknown, action: Callback, receiver?: unknown, ...args: unknown[]): unknown {
    const stores = [...this.#stores];
    const enterRest = (): unknown => {
      const next = stores.pop();
      if (!next) {
        this.publish(message);
        return Reflect.apply(action, receiver, args);
      }
      const [store, transform] = next;
      let value = message;
      try {
        if (transform) value = transform(message);
      } catch (error) {
        throwLater(error);
        return enterRest();
      }
      return store.run(value, enterRest);
    };
    return enterRest();
  }

  #checkIsPublished(): void {
    if (typeof this.name === 'string' && builtIn.test(this.name)) refuse(`the diagnostics channel ${this.name}`);
  }
}

if (!profile.channelsBindStores) {
  for (const name of ['bindStore', 'unbindStore', 'runStores']) Reflect.deleteProperty(Channel.prototype, name);
}

export function channel(name: unknown): Channel {
  if (typeof name !== 'string' && typeof name !== 'symbol')
    throw invalidArgType('channel', 'one of type string or symbol', name);
  return channels.get(name) ?? new Channel(name);
}

export const hasSubscribers = (name: unknown): boolean => channels.get(name)?.hasSubscribers ?? false;
