// An object in a few words, as the DevTools protocol describes one.
import { withoutCounters } from './counters';

const inspect = binding('inspect');

/** On a prototype: a method that describes the object, such as `div#id.class`. */
export const description = Symbol.for('loopsim.description');

type Known = {
  length: number;
  size: number;
  byteLength: number;
  [description]?(): string;
  [Symbol.toStringTag]?: unknown;
};

function describeError(error: Error): string {
  const { stack } = error;
  return typeof stack === 'string' ? withoutCounters(stack) : `${error.name}: ${error.message}`;
}

export function describeObject(object: object): string {
  const target = inspect.proxyDetails(object)?.[0];
  const known = object as Known;
  if (typeof object === 'function') return Function.prototype.toString.call(object);
  if (target) return `Proxy(${inspect.constructorName(target)})`;
  if (known[description]) return known[description]();
  if (inspect.isNativeError(object)) return describeError(object as Error);
  if (inspect.isDate(object)) return Date.prototype.toString.call(object);
  if (inspect.isRegExp(object)) return RegExp.prototype.toString.call(object);
  const name = inspect.constructorName(object);
  if (inspect.isArrayBuffer(object) || inspect.isDataView(object)) return `${name}(${known.byteLength})`;
  if (inspect.isArgumentsObject(object)) return `Arguments(${known.length})`;
  if (Array.isArray(object) || ArrayBuffer.isView(object)) return `${name}(${known.length})`;
  return inspect.isMap(object) || inspect.isSet(object) ? `${name}(${known.size})` : name;
}
