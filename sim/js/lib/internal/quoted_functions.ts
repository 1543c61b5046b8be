// V8 quotes a function in a message by its text, which has counters in it or belongs to a wrapper.

import { withoutCounters } from './counters';
import { isOrdinary, sizeOf } from './sizes';

const { apply, getOwnPropertyDescriptor, ownKeys } = Reflect;
const { toString } = Function.prototype;

// Of a long text it keeps the opening and the last two characters.
const longestQuote = 128;
const shortQuotes = /([^]{111})\.{3}<omitted>\.{3}[^]{2}/g;

const quote = (text: string): string =>
  text.length > longestQuote ? `${text.slice(0, 111)}...<omitted>...${text.slice(-2)}` : text;

// All charged built-ins have the same text, so it does not say which was meant.
const wrapperQuote = binding('realm').describe(Object.keys);

const originalQuote = (whole: string, beginning: string): string =>
  whole === wrapperQuote
    ? 'function () { [native code] }'
    : quote(binding('realm').originalFunction(beginning)) || whole;

/** V8's message, as it would be for the code that the user wrote. */
export function asWritten(message: string): string {
  const unwrapped = /__steps\.newPattern(\(\.{3}\))?/g[Symbol.replace](message, (_, call) =>
    call ? '(intermediate value)' : 'RegExp',
  );
  return withoutCounters(shortQuotes[Symbol.replace](unwrapped, originalQuote));
}

function contentsOf(object: object): unknown[] {
  if (sizeOf(object) > 0) return [...(object as Iterable<unknown>)];
  const descriptors = ownKeys(object).map((key) => getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
  return descriptors.filter(({ enumerable }) => enumerable).map(({ value }) => value);
}

/** In the order of cloning. It calls no getter, and so misses what one gives. */
function firstFunctionIn(value: unknown, seen = new Set<object>()): Callback | undefined {
  if (typeof value === 'function') return value as Callback;
  if (!isOrdinary(value) || ArrayBuffer.isView(value) || seen.has(value)) return undefined;
  seen.add(value);
  for (const part of contentsOf(value)) {
    const found = firstFunctionIn(part, seen);
    if (found) return found;
  }
  return undefined;
}

/** The same, for why a value could not be cloned. */
export function cloneMessage(message: string, value: unknown): string {
  const reason = ' could not be cloned.';
  const culprit = firstFunctionIn(value);
  const isQuoted = culprit && message === binding('realm').describe(culprit) + reason;
  return isQuoted ? quote(apply(toString, culprit, [])) + reason : asWritten(message);
}
