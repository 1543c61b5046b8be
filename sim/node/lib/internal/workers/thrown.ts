// How what a worker threw reaches its parent. Unlike a structured clone, an error keeps its own properties.

import { loadInspect } from '../format';
import { structuredClone } from '../structured_clone';

const classes = { Error, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
type ClassName = keyof typeof classes;

type Packed = { value: unknown } | { className: ClassName; fields: [string, Packed, enumerable: boolean][] };

function canClone(value: unknown): boolean {
  try {
    structuredClone(value);
    return true;
  } catch {
    return false;
  }
}

export function packThrown(thrown: unknown, around: unknown[] = []): Packed {
  if (!(thrown instanceof Error) || around.includes(thrown)) {
    return { value: canClone(thrown) ? thrown : loadInspect().inspect(thrown) };
  }
  const className =
    (Object.keys(classes) as ClassName[]).reverse().find((name) => thrown instanceof classes[name]) ?? 'Error';
  const fields: [string, Packed, boolean][] = [];
  for (const key of new Set([...Object.getOwnPropertyNames(thrown), 'name', 'message'])) {
    const value = Reflect.get(thrown, key);
    if (typeof value === 'function' || typeof value === 'symbol') continue;
    const packed = key === 'cause' ? packThrown(value, [...around, thrown]) : canClone(value) && { value };
    if (packed) fields.push([key, packed, Object.prototype.propertyIsEnumerable.call(thrown, key)]);
  }
  return { className, fields };
}

export function unpackThrown(given: unknown): unknown {
  const packed = given as Packed;
  if ('value' in packed) return packed.value;
  const error = new classes[packed.className]();
  for (const [key, value, enumerable] of packed.fields) {
    Object.defineProperty(error, key, { value: unpackThrown(value), enumerable, writable: true, configurable: true });
  }
  return error;
}
