// https://html.spec.whatwg.org/#webstorage. Both kinds begin empty, and last for the run.
import { hasListener } from '../dom/event_target';
import { checkCalls, exposeInterface } from '../dom/idl';
import { agent, shared, thisWindow } from './agent';
import { internal, requireInternal } from './checks';
import { ownProxy } from './surface';
import { refuse } from './refuse';
import { charge, rates } from './work';

const areas = new WeakMap<object, Map<string, string>>();
const itemsOf = (storage: object) => (charge(rates.storage), areas.get(storage) as Map<string, string>);
/** Since the last change. */
const keyLists = shared('storage keys', () => new Map<object, string[]>());

function toChange(storage: object): Map<string, string> {
  for (const window of agent.windows.values()) {
    if (window !== thisWindow && hasListener(window.global, 'storage')) refuse('the storage event');
  }
  keyLists.delete(itemsOf(storage));
  return itemsOf(storage);
}

export class Storage {
  constructor(key?: unknown) {
    requireInternal(key, 'Storage');
  }

  get length(): number {
    return itemsOf(this).size;
  }

  key(index: number): string | null {
    const items = itemsOf(this);
    const keys = keyLists.get(items) ?? [...items.keys()];
    keyLists.set(items, keys);
    return keys[index >>> 0] ?? null;
  }

  getItem(key: unknown): string | null {
    return itemsOf(this).get(`${key}`) ?? null;
  }

  setItem(key: unknown, value: unknown): void {
    toChange(this).set(`${key}`, `${value}`);
  }

  removeItem(key: unknown): void {
    toChange(this).delete(`${key}`);
  }

  clear(): void {
    toChange(this).clear();
  }
}
for (const [name, needed] of Object.entries({ key: 1, getItem: 1, setItem: 2, removeItem: 1 }))
  checkCalls(Storage.prototype, 'Storage', name, needed);
exposeInterface(Storage);

/** Its items are its properties too. */
function open(name: string): Storage {
  const items = shared(name, () => new Map<string, string>());
  const shows = (key: PropertyKey): key is string => items.has(key as string) && !(key in Storage.prototype);
  const storage: Storage = ownProxy(new Storage(internal), {
    get: (target, key) => (shows(key) ? items.get(key) : Reflect.get(target, key, storage)),
    set: (target, key, value) =>
      typeof key === 'string' ? !!toChange(storage).set(key, `${value}`) : Reflect.set(target, key, value),
    has: (target, key) => shows(key) || key in target,
    deleteProperty: (_, key) => (toChange(storage).delete(key as string), true),
    ownKeys: () => [...items.keys()].filter(shows),
    getOwnPropertyDescriptor: (_, key) =>
      shows(key) ? { value: items.get(key), writable: true, enumerable: true, configurable: true } : undefined,
  });
  areas.set(storage, items);
  return storage;
}

export const localStorage = open('localStorage');
export const sessionStorage = open('sessionStorage');
