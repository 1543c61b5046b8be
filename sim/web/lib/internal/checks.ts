// Web IDL's conversions, with Chrome's messages.
import { failed } from '../dom/idl';

export function notAFunction(method: string, owner = 'Window'): never {
  throw new TypeError(`${failed(method, owner)}parameter 1 is not of type 'Function'.`);
}

/** `[EnforceRange] unsigned long long` */
export function toCount(value: unknown, opening: string): number {
  const number = Math.trunc(+(value as number));
  if (number >= 0 && number <= Number.MAX_SAFE_INTEGER) return number;
  const fault = Number.isFinite(number)
    ? "outside the 'unsigned long long' value range"
    : "not of type 'unsigned long long'";
  throw new TypeError(`${opening}Value is ${fault}.`);
}

/** What the library passes to the constructor of a class that programs cannot construct. */
export const internal = Symbol('internal');

export function requireInternal(key: unknown, name: string): void {
  if (key !== internal) throw new TypeError(`Failed to construct '${name}': Illegal constructor`);
}
