import { invalidArgType } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateObject } from '../validate';

export interface Failure {
  actual?: unknown;
  expected?: unknown;
  operator?: string;
  message?: unknown;
  /** The stack starts at this function's caller. */
  stackStartFn?: Callback;
}

export function inspect(value: unknown, options?: object): string {
  return require<typeof import('../inspect')>('../inspect').inspect(value, options);
}

/** Stacks always differ, so they would drown the difference between two errors. */
function withoutStack(error: Error): Error {
  const copy = Object.assign(Object.create(Object.getPrototypeOf(error)), error);
  Object.defineProperty(copy, 'message', { value: error.message });
  if (profile.assertShowsCauses && Object.getOwnPropertyDescriptor(error, 'cause')) {
    const { cause } = error;
    Object.defineProperty(copy, 'cause', { value: cause instanceof Error ? withoutStack(cause) : cause });
  }
  return copy;
}

function messageOf({ actual, expected, operator, message }: Failure): string {
  const isGiven = message !== undefined && message !== null;
  if (isGiven && !(profile.assertAppendsDiffToMessage && /^(s|deepS|partialDeepS)trictEqual$/.test(`${operator}`))) {
    return String(message);
  }
  const { describeComparison } = require<typeof import('./comparison_message')>('./comparison_message');
  return describeComparison(actual, expected, `${operator}`, message ? `${message}` : '');
}

/** A long text would be printed twice, since the message has it too. */
function abridged(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const lines = value.split('\n');
  if (lines.length > 10) return [...lines.slice(0, 10), '...'].join('\n');
  return value.length > 512 ? `${value.slice(512)}...` : value;
}

export class AssertionError extends Error {
  declare generatedMessage: boolean;
  declare code: string;
  declare actual: unknown;
  declare expected: unknown;
  declare operator?: string;

  constructor(options: Failure) {
    validateObject(options as unknown, 'options');
    if ((options as { diff?: string }).diff === 'full') refuse("AssertionError with diff: 'full'");
    const { message, operator, stackStartFn } = options;
    let { actual, expected } = options;
    if ((message ?? null) === null && actual instanceof Error && expected instanceof Error) {
      [actual, expected] = [withoutStack(actual), withoutStack(expected)];
    }
    super(messageOf({ actual, expected, operator, message }));

    // The stack's first line is fixed when it is first read, and carries the code.
    Object.defineProperty(this, 'name', {
      value: 'AssertionError [ERR_ASSERTION]',
      writable: true,
      configurable: true,
    });
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
    Error.captureStackTrace(this, stackStartFn ?? new.target);
    void this.stack;
    if (!profile.assertionErrorNameHasCode) this.name = 'AssertionError';
    if (profile.assertFindsShortestDiff) Object.assign(this, { diff: 'simple' });
  }

  override toString(): string {
    return profile.assertionErrorNameHasCode ? super.toString() : `${this.name} [${this.code}]: ${this.message}`;
  }

  [Symbol.for('nodejs.util.inspect.custom')](_depth: number, options: object): string {
    const { actual, expected } = this;
    Object.assign(this, { actual: abridged(actual), expected: abridged(expected) });
    try {
      return inspect(this, { ...options, customInspect: false, depth: 0 });
    } finally {
      Object.assign(this, { actual, expected });
    }
  }
}

/** The message that a program gave after the values, which may be an error to throw instead. */
export function givenMessage([message, ...more]: unknown[], actual: unknown, expected: unknown): unknown {
  if (message instanceof Error) throw message;
  if (!profile.assertFormatsMessages || message === undefined) return message;
  if (typeof message === 'string') return require<typeof import('../inspect')>('../inspect').format(message, ...more);
  if (typeof message !== 'function') throw invalidArgType('message', 'one of type string or function', message);
  try {
    const text: unknown = message(actual, expected);
    return typeof text === 'string' ? text : undefined;
  } catch {
    return undefined;
  }
}

/** Fails with the program's message if there is one, and else with ours. */
export function failWith(failure: Failure, describe: () => string | undefined): never {
  const error = new AssertionError({ ...failure, message: failure.message || describe() });
  error.generatedMessage = !failure.message;
  throw error;
}
