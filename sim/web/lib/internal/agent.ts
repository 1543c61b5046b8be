// Each window has its own copy of this library. This is what they share: https://html.spec.whatwg.org/#similar-origin-window-agent
import type { Report } from './errors';
import { Slots } from './slots';

/** A window, as the other windows' libraries know it. */
export interface WindowRecord {
  /** From 0, in order of creation. */
  readonly number: number;
  readonly global: object;
  /** In milliseconds since the page began. */
  readonly began: number;
  isDestroyed: boolean;
  readonly whenDestroyed: (() => void)[];
  /** What relative URLs are resolved against. */
  baseUrl: () => string;
  /** A file of that window's own library, such as `internal/scripts`. */
  load<Exports>(id: string): Exports;
}

const page = binding('page');

export const agent = page.shareAgent({
  /** The work that waits in the loop. */
  slots: new Slots<{ run(): void }>(),
  /** How many of the program's scripts and callbacks are on the stack. */
  depth: 0,
  /** The window whose callback or script was entered last. */
  entry: undefined as WindowRecord | undefined,
  /** In a worker: hands an uncaught error to the parent. */
  passErrorOn: undefined as ((report: Report) => void) | undefined,
  random: (): number => 0,
  windows: new Map<object, WindowRecord>(),
  shared: new Map<string, unknown>(),
});

/** A worker has one global, which the library treats as its only window. */
export const isWorker = page.isWorker();

export const pageUrl = 'http://localhost/';
export const origin = 'http://localhost';

export const thisWindow: WindowRecord = {
  number: agent.windows.size,
  global: globalThis,
  began: agent.windows.size > 0 || isWorker ? page.now() : 0,
  isDestroyed: false,
  whenDestroyed: [],
  baseUrl: () => pageUrl,
  load: <Exports>(id: string) => require<typeof import('./loader')>('./loader').loadUnit(id) as Exports,
};
agent.windows.set(globalThis, thisWindow);

/** The window in which an object or function was made. */
export const windowOf = (object: object): WindowRecord =>
  (agent.windows.size > 1 && agent.windows.get(page.globalOf(object))) || thisWindow;

/** One value for all windows, made by the first to ask. */
export function shared<Value>(name: string, make: () => Value): Value {
  if (!agent.shared.has(name)) agent.shared.set(name, make());
  return agent.shared.get(name) as Value;
}
