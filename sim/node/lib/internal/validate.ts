import { codedError, invalidArgType, outOfRange } from './errors';
import { profile } from './profile';
import { describeNext } from './tracing';

export function validateFunction(value: unknown, name: string): asserts value is Callback {
  if (typeof value !== 'function') throw invalidArgType(name, 'of type function', value);
}

/** For timers, ticks and file operations. */
export function validateCallback(value: unknown, name = 'callback'): asserts value is Callback {
  describeNext?.(value);
  if (typeof value === 'function') return;
  if (profile.callbackErrorsHaveOwnCode)
    throw codedError(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  validateFunction(value, name);
}

export function validateString(value: unknown, name: string): asserts value is string {
  if (typeof value !== 'string') throw invalidArgType(name, 'of type string', value);
}

export function validateBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== 'boolean') throw invalidArgType(name, 'of type boolean', value);
}

export function validateNumber(value: unknown, name: string): asserts value is number {
  if (typeof value !== 'number') throw invalidArgType(name, 'of type number', value);
}

export function validateObject(value: unknown, name: string): asserts value is Record<PropertyKey, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw invalidArgType(name, 'of type object', value);
  }
}

export function validateInteger(
  value: unknown,
  name: string,
  least = Number.MIN_SAFE_INTEGER,
  most = Number.MAX_SAFE_INTEGER,
): asserts value is number {
  validateNumber(value, name);
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
}

/** Like Node, accepts no signal at all, and any object with `aborted`. */
export function validateAbortSignal(value: unknown, name: string): void {
  if (value !== undefined && (typeof value !== 'object' || value === null || !('aborted' in value))) {
    throw invalidArgType(name, 'an instance of AbortSignal', value);
  }
}
