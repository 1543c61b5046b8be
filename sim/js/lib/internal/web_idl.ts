// What the classes that come from web standards have in common.

/** On a prototype: a method that gives what a structured clone carries, or null if instances cannot be cloned. */
export const cloneData = Symbol.for('loopsim.cloneData');

export function domException(message: string, name: string): Error {
  const { DOMException } = require<typeof import('./dom_exception')>('./dom_exception');
  return new DOMException(message, name);
}

/** As Web IDL has it: members are enumerable, and the class names itself to `Object.prototype.toString`. */
export function exposeInterface({ name, prototype }: { name: string; prototype: object }, tag = name): void {
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: tag, configurable: true });
}
