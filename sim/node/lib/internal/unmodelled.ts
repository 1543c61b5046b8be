import { refuse } from './refuse';

/** An object that a program may hold and count, but whose `keys` refuse the run when they are read or printed. */
export function unmodelled(name: string, keys: string[]): object {
  const object = {};
  for (const key of keys) Object.defineProperty(object, key, { enumerable: true, get: () => refuse(`${name}.${key}`) });
  return Object.defineProperty(object, Symbol.for('nodejs.util.inspect.custom'), { value: () => refuse(name) });
}
