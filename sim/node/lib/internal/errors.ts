// Errors with Node's `code`, and the wording of its argument checks.

import { profile } from './profile';

export type CodedError = Error & { code: string };

function inspect(value: unknown, options?: object): string {
  return require<typeof import('./inspect')>('./inspect').inspect(value, options);
}

/** As in Node, the stack's first line and `toString` carry the code, while `name` does not. */
export function codedError(Type: new (message: string) => Error, code: string, message: string): CodedError {
  const error = new Type(message) as CodedError;
  error.code = code;
  if (profile.errorNamesCarryCodes)
    Object.defineProperty(error, 'name', { value: `${error.name} [${code}]`, writable: true, configurable: true });
  else markCoded(error);
  return error;
}

const coded = new WeakSet<object>();
export const isCoded = (error: object): error is CodedError => coded.has(error);

function markCoded(error: CodedError): void {
  coded.add(error);
  Object.defineProperty(error, 'toString', {
    value(this: CodedError) {
      return `${this.name} [${this.code}]: ${this.message}`;
    },
    writable: true,
    configurable: true,
  });
}

const subject = (name: string): string =>
  name.endsWith(' argument') ? name : `"${name}" ${name.includes('.') ? 'property' : 'argument'}`;

const shorten = (text: string, most: number, kept = most): string =>
  text.length > most ? `${text.slice(0, kept)}...` : text;

export function describeReceived(value: unknown): string {
  if (!profile.errorsDescribeValues) return `type ${typeof value}`;
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const maker: unknown = value.constructor;
    return maker && 'name' in Object(maker)
      ? `an instance of ${(maker as Callback).name}`
      : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const text = shorten(value, 28, 25);
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param expected completes "must be …": `of type string`, `an instance of AbortSignal` */
export const invalidArgType = (name: string, expected: string, value: unknown): CodedError =>
  codedError(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `The ${subject(name)} must be ${expected}. Received ${describeReceived(value)}`,
  );

export const invalidArgValue = (name: string, value: unknown, reason = 'is invalid', Type = TypeError): CodedError =>
  codedError(
    Type,
    'ERR_INVALID_ARG_VALUE',
    `The ${name.includes('.') ? 'property' : 'argument'} '${name}' ${reason}. Received ${shorten(inspect(value), 128)}`,
  );

export function outOfRange(name: string, range: string, value: unknown): CodedError {
  const isHuge = (typeof value === 'bigint' || Number.isInteger(value)) && Math.abs(Number(value)) > 2 ** 32;
  const received = isHuge ? inspect(value).replace(/\B(?=(\d{3})+n?$)/g, '_') : inspect(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${received}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

export const invalidThis = (type: string): CodedError =>
  codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

export const illegalConstructor = (): CodedError =>
  codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

export function missingArgs(...names: string[]): CodedError {
  const list = names.map((name) => `"${name}"`).join(' and ');
  return codedError(
    TypeError,
    'ERR_MISSING_ARGS',
    `The ${list} argument${names.length > 1 ? 's' : ''} must be specified`,
  );
}

/** What Node's own APIs reject with when their signal is aborted. It is not a DOMException. */
export class AbortError extends Error {
  code = 'ABORT_ERR';
  override name = 'AbortError';

  constructor(options?: ErrorOptions) {
    super('The operation was aborted', options);
  }
}
