// The first file to run. It is given only `binding`, and makes the `require` that the rest of the library uses.

declare const exports: object;

const units = new Map<string, { exports: unknown }>([['internal/loader', { exports }]]);
const bindings = new Map<string, unknown>();
const realGlobal = globalThis;

function cachedBinding<Name extends keyof Bindings>(name: Name): Bindings[Name] {
  if (!bindings.has(name)) bindings.set(name, binding(name));
  return bindings.get(name) as Bindings[Name];
}

let around = (load: () => void): void => load();

/** Has every later file load inside the given function. */
export function wrapLoading(wrapper: typeof around): void {
  around = wrapper;
}

interface Watcher {
  asked(id: string): void;
  began?(id: string): void;
  ended?(): void;
}

let watcher: Watcher | undefined;

export function watchLoading(given: Watcher): void {
  watcher = given;
}

let starters: (() => void)[] | undefined = [];

/**
 * For what differs from run to run, since a file may be loaded once for all runs, into a snapshot. The action runs
 * before the program does, or at once if that has begun.
 */
export function atStart(action: () => void): void {
  if (starters) starters.push(action);
  else action();
}

// C++ calls these two.

export function start(): void {
  const actions = starters ?? [];
  starters = undefined;
  for (const action of actions) action();
}

export const preload = (ids: string[]): void => loadUnit<typeof import('./preload')>('internal/preload')?.preload(ids);

/** What each file exports, and each binding. */
export const allLoaded = (): unknown[] => [...Array.from(units.values(), (unit) => unit.exports), ...bindings.values()];

/** Makes each thing when it is first asked for. Like a file, it may be made ahead, into a snapshot. */
export function madeOnce<Thing>(make: (name: string) => Thing): (name: string) => Thing {
  const made = new Map<string, Thing>();
  return (name) => {
    watcher?.asked(name);
    if (!made.has(name)) {
      watcher?.began?.(name);
      made.set(name, make(name));
      watcher?.ended?.();
    }
    return made.get(name) as Thing;
  };
}

/** Gives undefined if the library has no such file. */
export function loadUnit<Exports>(id: string): Exports | undefined {
  watcher?.asked(id);
  const known = units.get(id);
  if (known) return known.exports as Exports;
  const wrapper = cachedBinding('realm').compileBuiltin(id);
  if (!wrapper) return undefined;
  const unit = { exports: {} };
  units.set(id, unit);
  watcher?.began?.(id);
  try {
    around(() => wrapper(unit.exports, loadUnit, unit, cachedBinding, realGlobal));
  } catch (error) {
    units.delete(id); // The program may have been close to overflowing its stack.
    throw error;
  }
  watcher?.ended?.();
  return unit.exports as Exports;
}

loadUnit('internal/boot');
