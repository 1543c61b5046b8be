// What Web IDL says of every interface.

/** Members are enumerable, and the class names itself to `Object.prototype.toString`. */
export function exposeInterface(type: { name: string; prototype: object }, constants: Record<string, number> = {}) {
  const { name, prototype } = type;
  for (const key of Object.getOwnPropertyNames(prototype)) {
    if (key !== 'constructor') Object.defineProperty(prototype, key, { enumerable: true });
  }
  Object.defineProperty(prototype, Symbol.toStringTag, { value: name, configurable: true });
  for (const key of Object.keys(constants)) {
    for (const owner of [type, prototype])
      Object.defineProperty(owner, key, { value: constants[key], enumerable: true });
  }
}

/** How Chrome opens the message of an error from a method. */
export const failed = (method: string, owner: string): string => `Failed to execute '${method}' on '${owner}': `;

export function requireArguments(given: number, needed: number, opening: string): void {
  if (given >= needed) return;
  throw new TypeError(`${opening}${needed} argument${needed > 1 ? 's' : ''} required, but only ${given} present.`);
}

export const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';
