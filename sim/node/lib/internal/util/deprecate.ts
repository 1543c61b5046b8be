import process from '../../process';
import { validateString } from '../validate';

const codesWarnedOf = new Set<string>();

/** Warns at the first call of the function, and only once for all the functions that share a code. */
export function deprecate(fn: Callback, message: string, code?: string, { modifyPrototype = true } = {}): Callback {
  if (code !== undefined) validateString(code, 'code');
  let hasWarned = false;

  function warn() {
    if (hasWarned || process.noDeprecation || codesWarnedOf.has(code as string)) return;
    hasWarned = true;
    if (code !== undefined) codesWarnedOf.add(code);
    process.emitWarning(message, 'DeprecationWarning', code);
  }

  function deprecated(this: unknown, ...args: unknown[]): unknown {
    warn();
    return new.target ? Reflect.construct(fn, args, new.target) : Reflect.apply(fn, this, args);
  }

  if (modifyPrototype) {
    Object.setPrototypeOf(deprecated, fn);
    if (fn.prototype) deprecated.prototype = fn.prototype;
    Object.defineProperty(deprecated, 'length', { value: fn.length });
  }
  return deprecated;
}
