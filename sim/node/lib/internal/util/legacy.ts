// The helpers of `util` that the language has overtaken.
import types from '../../util/types';
import { profile } from '../profile';
import { deprecate } from './deprecate';

const isOfType = (type: string) => (value: unknown) => typeof value === type;
const use = (code: string) => `Please use \`${code}\` instead.`;

function extend(target: Record<string, unknown>, source: Record<string, unknown>) {
  if (typeof source !== 'object' || source === null) return target;
  for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

/** The advice is in Node's words, uneven spacing and all, since a 'warning' listener can print it. */
const table = {
  _extend: [extend, 60, 'Please use Object.assign() instead.'],
  isArray: [Array.isArray, 44, use('Array.isArray()')],
  isBoolean: [isOfType('boolean'), 45, ` ${use('typeof arg === "boolean"')}`],
  isBuffer: [
    (value) => require<typeof import('../../buffer')>('../../buffer').default.Buffer.isBuffer(value),
    46,
    use('Buffer.isBuffer()'),
  ],
  isDate: [types.isDate, 47, ` ${use('arg instanceof Date')}`],
  isError: [
    (value) => value instanceof Error || Object.prototype.toString.call(value) === '[object Error]',
    48,
    use('ObjectPrototypeToString(e) === "[object Error]" || e instanceof Error'),
  ],
  isFunction: [isOfType('function'), 49, ` ${use('typeof arg === "function"')}`],
  isNull: [(value) => value === null, 50, use('arg === null')],
  isNullOrUndefined: [(value) => value === null || value === undefined, 51, use('arg === null || arg === undefined')],
  isNumber: [isOfType('number'), 52, use('typeof arg === "number"')],
  isObject: [
    (value) => value !== null && typeof value === 'object',
    53,
    use('arg !== null && typeof arg === "object"'),
  ],
  isPrimitive: [
    (value) => Object(value) !== value,
    54,
    use('arg === null || (typeof arg !== "object" && typeof arg !== "function")'),
  ],
  isRegExp: [types.isRegExp, 55, use('arg instanceof RegExp')],
  isString: [isOfType('string'), 56, ` ${use('typeof arg === "string"')}`],
  isSymbol: [isOfType('symbol'), 57, ` ${use('arg === "symbol"')}`],
  isUndefined: [isOfType('undefined'), 58, use('arg === undefined')],
} satisfies Record<string, [implementation: Callback, deprecation: number, advice: string]>;

export const legacy: Record<string, Callback> = {};

for (const [name, [fn, number, advice]] of Object.entries(table)) {
  const message = `The \`util.${name}\` API is deprecated. ${advice}`;
  legacy[name] = profile.legacyUtilWarns ? deprecate(fn, message, `DEP00${number}`) : fn;
}
