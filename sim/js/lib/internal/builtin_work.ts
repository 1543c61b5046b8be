// V8's built-ins count no steps, so those with a rate are wrapped. Stacks leave this file out.

import { builtinRates, type Rate, substitutes, type Watch, watches } from './builtin_rates';
import { noteProxy } from './sizes';
import { ownProxy } from './surface';
import { charge } from './work';

type Methods = Record<string, Callback>;

const { apply, construct, defineProperty } = Reflect;
const { getOwnPropertyNames, keys, setPrototypeOf } = Object;

/** The library's functions that pass for V8's own, with the names that their text gives. */
export const replacements = new WeakMap<object, string>();

// Less than this is within what the call is charged by name.
const fewestSteps = 8;

// A wrapped call has its arguments on the stack twice.
const manyArguments = 1000;

function applyToMany(original: Callback, receiver: unknown, args: unknown[]): unknown {
  let result: unknown;
  binding('realm').withSpareStack(() => void (result = apply(original, receiver, args)));
  return result;
}

export function charged(original: Callback, rate: Rate, watch?: Watch, called = original): Callback {
  const { name, length } = original;
  const wrapper = {
    [name](this: unknown, ...args: unknown[]) {
      // Reading past the end would look in `Object.prototype`.
      const count = args.length;
      const first = count > 0 ? args[0] : undefined;
      watch?.(this, first);
      const result = count < manyArguments ? apply(called, this, args) : applyToMany(called, this, args);
      const steps = rate(
        result as never,
        this,
        first,
        count > 1 ? args[1] : undefined,
        count > 2 ? args[2] : undefined,
      );
      if (steps >= fewestSteps) charge(steps);
      return result;
    },
  }[name];
  if (length > 0) defineProperty(wrapper, 'length', { __proto__: null, value: length } as PropertyDescriptor);
  replacements.set(wrapper, name);
  return wrapper;
}

/** Has `note` see each instance of some classes. */
function watchClasses(owner: Methods, names: string[], note: (made: object, type: Callback) => void): void {
  const noted = (made: object, type: Callback) => (note(made, type), made);
  const handler: ProxyHandler<Callback> = {
    apply: (type, receiver, args) => noted(apply(type, receiver, args) as object, type),
    construct: (type, args, target) => noted(construct(type, args, target), type),
  };
  setPrototypeOf(handler, null);
  for (const name of names) {
    const { prototype } = owner[name];
    replacements.set((owner[name] = ownProxy(owner[name], handler)), name);
    if (prototype) prototype.constructor = owner[name];
  }
}

export function chargeBuiltins(): void {
  const intl = Intl as unknown as Methods;
  const loadsData = (name: string) => intl[name].prototype && name !== 'Locale';
  watchClasses(intl, getOwnPropertyNames(intl).filter(loadsData), (_, { name, prototype }) =>
    require<typeof import('./intl_work')>('./intl_work').chargeMaking(name, prototype),
  );
  const [watched, substituted] = [watches(), substitutes()];
  for (const [owner, rates] of builtinRates() as [Methods, Record<string, Rate>][]) {
    for (const name of keys(rates))
      owner[name] = charged(owner[name], rates[name], watched.get(owner)?.[name], substituted.get(owner)?.[name]);
  }
  watchClasses(globalThis as unknown as Methods, ['Proxy'], (proxy) => noteProxy(proxy));
}
