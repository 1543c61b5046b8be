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

const { apply } = Reflect;

/** Has a method reject a call with too few arguments, or on no object, as when it is taken off its own. */
export function checkCalls(prototype: object, owner: string, name: string, needed: number): void {
  const methods = prototype as Record<string, Callback>;
  const method = methods[name];
  methods[name] = {
    [name](this: unknown, ...args: unknown[]) {
      if (!isObject(this) || this === globalThis) throw new TypeError('Illegal invocation');
      if (args.length < needed) requireArguments(args.length, needed, failed(name, owner));
      return apply(method, this, args);
    },
  }[name];
  Object.defineProperty(methods[name], 'length', { value: needed });
}

export const isObject = (value: unknown): value is object =>
  (typeof value === 'object' && value !== null) || typeof value === 'function';
