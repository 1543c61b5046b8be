// An object in a few words, as the DevTools protocol describes one.
import { withoutCounters } from './counters';
import { ownProxies } from './surface';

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
  const hasStack = typeof stack === 'string' && (error as unknown as Known)[Symbol.toStringTag] !== 'DOMException';
  return hasStack ? withoutCounters(stack) : `${error.name}: ${error.message}`;
}

/** A list or a map of the DOM's, which is a proxy only here. */
function describeOwn(object: Known): string {
  if (description in object) return object[description]?.() ?? '';
  const name = `${object[Symbol.toStringTag]}`;
  return /(?:List|Collection)$/.test(name) ? `${name}(${object.length})` : name;
}

export function describeObject(object: object): string {
  const target = inspect.proxyDetails(object)?.[0];
  const known = object as Known;
  if (typeof object === 'function') return Function.prototype.toString.call(object);
  if (target && ownProxies.has(object)) return describeOwn(known);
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
