// Node's older classes are plain functions: programs call them without `new`, or on an object of their own.

export interface Classic<Instance, Args extends unknown[]> {
  new (...args: Args): Instance;
  (this: object, ...args: Args): void;
  prototype: Instance;
}

/** Makes such a function, with the methods and parent of `Shape`, whose own constructor never runs. */
export function classic<Instance extends object, Args extends unknown[]>(
  name: string,
  Shape: { prototype: Instance },
  setUp: (this: Instance, ...args: Args) => void,
): Classic<Instance, Args> {
  const { prototype } = Shape;
  const Made = function (this: Instance | undefined, ...args: Args): Instance | void {
    if (!Object.prototype.isPrototypeOf.call(prototype, this as object)) return new Made(...args);
    setUp.apply(this as Instance, args);
  } as Classic<Instance, Args>;
  Object.defineProperty(Made, 'name', { value: name });
  Object.setPrototypeOf(Made, Object.getPrototypeOf(Shape));
  Made.prototype = prototype;
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (key === 'constructor') Object.defineProperty(prototype, key, { value: Made });
    else if (value) Object.defineProperty(prototype, key, { enumerable: true });
  }
  return Made;
}

/** For such a function that exists already, and whose methods come in groups. */
export function derive(child: Callback, parent: { prototype: object }, ...members: object[]): void {
  Object.setPrototypeOf(child, parent);
  Object.setPrototypeOf(child.prototype, parent.prototype);
  for (const group of members) Object.defineProperties(child.prototype, Object.getOwnPropertyDescriptors(group));
}
