// Nothing is told when V8 makes an error, so a message that quotes a function is mended where it is next seen.

import { plainValue } from './sizes';

const { apply, defineProperty } = Reflect;
const { includes } = String.prototype;

export function mendMessage(error: unknown): void {
  const message = plainValue(error, 'message');
  if (typeof message !== 'string') return;
  if (!apply(includes, message, ['__steps']) && !apply(includes, message, ['<omitted>'])) return;
  const value = require<typeof import('./quoted_functions')>('./quoted_functions').asWritten(message);
  defineProperty(error as object, 'message', { __proto__: null, value } as PropertyDescriptor);
}
