// What ICU takes, in steps. Its first use loads its data, which takes far longer than any later one.

import type { Rate } from './builtin_rates';
import { charged, replacements } from './builtin_work';
import { lengthOf } from './sizes';
import { charge } from './work';

const { apply, defineProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { toString } = Function.prototype;

binding('run').loadIntl();

// V8 keeps the formatter of the last call that had no options.
const stepsOfMethod = { number: [250, 15_000], date: [1000, 28_000], comparison: [25, 4500] };

/** Of `toLocaleString` and its like. */
export const usingLocale = (kind: keyof typeof stepsOfMethod, options: unknown): number =>
  stepsOfMethod[kind][options === undefined ? 0 : 1];

const stepsOfClass = new Map<string, [making: number, using: number, perCharacter?: number]>([
  ['Collator', [4500, 65]],
  ['DateTimeFormat', [25_000, 1200]],
  ['NumberFormat', [8000, 550]],
  ['Segmenter', [4000, 3000, 200]],
]);

/** `format` and `compare` are getters, which give each instance a function of its own. */
function chargedGetter(get: Callback, rate: Rate): Callback {
  const wrappers = new WeakMap<Callback, Callback>();
  const getter = {
    [get.name](this: object) {
      const bound = apply(get, this, []) as Callback;
      if (!wrappers.has(bound)) wrappers.set(bound, charged(bound, rate));
      return wrappers.get(bound);
    },
  }[get.name];
  replacements.set(getter, get.name);
  return getter;
}

// The program may have put its own there.
const isNative = (member: unknown): member is Callback =>
  typeof member === 'function' && apply(toString, member, []).endsWith('{ [native code] }');

function chargeMethods(prototype: object, rate: Rate): void {
  for (const name of ownKeys(prototype)) {
    const { value, get } = getOwnPropertyDescriptor(prototype, name) as PropertyDescriptor;
    if (name !== 'constructor' && isNative(value)) defineProperty(prototype, name, { value: charged(value, rate) });
    if ((name === 'format' || name === 'compare') && isNative(get))
      defineProperty(prototype, name, { get: chargedGetter(get, rate) });
  }
}

const classesInUse = new Set<string>();

export function chargeMaking(type: string, prototype: object): void {
  const [making, using, perCharacter = 0] = stepsOfClass.get(type) ?? [5000, 800];
  charge(making);
  if (classesInUse.has(type)) return;
  classesInUse.add(type);
  chargeMethods(prototype, (_, __, text) => using + lengthOf(text) * perCharacter);
}
