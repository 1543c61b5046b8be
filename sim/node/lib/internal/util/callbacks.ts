// Between functions that take a callback and functions that return a promise.
import process from '../../process';
import { codedError } from '../errors';
import { profile } from '../profile';
import { validateFunction } from '../validate';

const custom = Symbol.for('nodejs.util.promisify.custom');

const markPromisified = (fn: Callback) => Object.defineProperty(fn, custom, { value: fn, configurable: true });

export function promisify(original: Callback & { [custom]?: unknown }): Callback {
  validateFunction(original, 'original');
  const replacement = original[custom];
  if (replacement) {
    validateFunction(replacement, 'util.promisify.custom');
    return markPromisified(replacement);
  }

  function promisified(this: unknown, ...args: unknown[]) {
    return new Promise((resolve, reject) => {
      args.push((error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      const returned = Reflect.apply(original, this, args);
      if (profile.promisifyWarnsOfPromises && returned && binding('inspect').isPromise(returned)) {
        const message = 'Calling promisify on a function that returns a Promise is likely a mistake.';
        process.emitWarning(message, 'DeprecationWarning', 'DEP0174');
      }
    });
  }

  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  return Object.defineProperties(markPromisified(promisified), Object.getOwnPropertyDescriptors(original));
}

promisify.custom = custom;

/** A callback would take a falsy reason for success. */
function asError(reason: unknown): unknown {
  if (reason) return reason;
  return Object.assign(codedError(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value'), {
    reason,
  });
}

export function callbackify(original: Callback): Callback {
  validateFunction(original, 'original');

  function callbackified(this: unknown, ...args: unknown[]) {
    const callback = args.pop();
    validateFunction(callback, 'last argument');
    // On a tick, so that what the callback throws is an uncaught exception and not a rejection.
    const later = (...results: unknown[]) => process.nextTick(() => Reflect.apply(callback, this, results));
    (Reflect.apply(original, this, args) as Promise<unknown>).then(
      (value) => later(null, value),
      (reason) => later(asError(reason)),
    );
  }

  const properties: PropertyDescriptorMap = Object.getOwnPropertyDescriptors(original);
  if (profile.callbackifyRenames) {
    if (typeof properties.length?.value === 'number') properties.length.value++;
    if (typeof properties.name?.value === 'string') properties.name.value += 'Callbackified';
  }
  return Object.defineProperties(callbackified, properties);
}
