// One DOM serves all windows. These make `instanceof` and `===` answer as if each window had classes of its own.
import { Event } from '../dom/event';
import { EventTarget } from '../dom/event_target';
import { type Interface, interfaceNamed } from '../dom/interfaces';
import { homeKey, nodeIn } from '../dom/wrappers';
import { defineValue } from '../internal/surface';

const inherits = (type: Interface, value: unknown) =>
  Object.prototype.isPrototypeOf.call(type.prototype, value as object);

/** A node is at home where it was first seen, and an event of the browser's own where its view or target is. */
function homeOf(value: unknown): object {
  const { [homeKey]: home, view, target } = value as Record<string | symbol, object | undefined>;
  if (home || !inherits(Event, value)) return home ?? globalThis;
  return view ?? (nodeIn(target) ? homeOf(target) : globalThis);
}

const testIn = (window: object) =>
  function (this: Interface, value: unknown) {
    return inherits(this, value) && homeOf(value) === window;
  };

export function interfaceIn(window: object, name: string): Interface {
  return new Proxy(interfaceNamed(name), {
    get: (type, key) => (key === Symbol.hasInstance ? testIn(window) : Reflect.get(type, key)),
    construct(type, args, target) {
      const made = Reflect.construct(type, args, target);
      defineValue(made, homeKey, window, false);
      return made;
    },
  });
}

/** `Event` and `EventTarget` are each window's own, but its nodes and their events inherit the top window's. */
export function separateClasses(window: object): void {
  for (const type of [Event, EventTarget] as Interface[]) {
    const own = Reflect.get(window, type.name);
    defineValue(type, Symbol.hasInstance, testIn(globalThis), false);
    const test = function (this: Interface, value: unknown) {
      return inherits(this, value) || (this === own && testIn(window).call(type, value));
    };
    defineValue(own, Symbol.hasInstance, test, false);
  }
}
