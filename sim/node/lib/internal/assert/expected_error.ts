// Judges what a function threw, or a promise rejected with, for assert.throws and its kin.
import types from '../../util/types';
import { isDeepStrictEqual } from '../deep_equal';
import { codedError, describeReceived, invalidArgType, invalidArgValue } from '../errors';
import { profile } from '../profile';
import { AssertionError, type Failure, failWith, givenMessage, inspect } from './assertion_error';

/** Undefined when nothing was thrown. */
export type Outcome = { thrown: unknown } | undefined;

type Fields = Record<string, unknown>;

const isRegExp = (value: unknown): value is RegExp => types.isRegExp(value);
const isErrorClass = (type: Callback): boolean => Object.prototype.isPrototypeOf.call(Error, type);
const isInstance = (value: unknown, type: Callback): boolean => type.prototype !== undefined && value instanceof type;
const nounFor = (method: Callback): string => (/reject/i.test(method.name) ? 'rejection' : 'exception');

const isPromiseLike = (value: unknown): boolean =>
  typeof value === 'object' && ['then', 'catch'].every((key) => typeof (value as Fields | null)?.[key] === 'function');

/** Node 10's `await` wraps even a native promise in a new one, which takes two more turns. */
export const awaitable = <Value>(promise: Promise<Value>): Promise<Value> =>
  profile.awaitWrapsPromises ? new Promise((resolve) => resolve(promise)) : promise;

export async function outcomeOfPromise(source: unknown): Promise<Outcome> {
  const promise = typeof source === 'function' ? source() : source;
  if (!isPromiseLike(promise)) {
    if (promise === source) throw invalidArgType('promiseFn', 'of type function or an instance of Promise', source);
    const message = `Expected instance of Promise to be returned from the "promiseFn" function but got ${describeReceived(promise)}.`;
    throw codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
  }
  try {
    await awaitable(promise);
    return undefined;
  } catch (thrown) {
    return { thrown };
  }
}

/** The message is a diff of other values than those that the error reports. */
function failAsDiff(failure: Failure, actual: unknown, expected: unknown): never {
  const error = new AssertionError({ ...failure, actual, expected, operator: 'deepStrictEqual' });
  throw Object.assign(error, { actual: failure.actual, expected: failure.expected, operator: failure.operator });
}

/** Its name appears in messages. */
class Comparison {}

function checkProperties(actual: Fields, expected: Fields, failure: Failure): void {
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  if (keys.length === 0) throw invalidArgValue('error', expected, 'may not be an empty object');
  const matchesPattern = (key: string) =>
    typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].test(actual[key]);
  if (keys.every((key) => matchesPattern(key) || (key in actual && isDeepStrictEqual(actual[key], expected[key]))))
    return;
  if (failure.message)
    throw new AssertionError({ ...failure, message: givenMessage([failure.message], actual, expected) });

  const [found, wanted] = [new Comparison(), new Comparison()] as Fields[];
  for (const key of keys) {
    if (key in actual) found[key] = actual[key];
    wanted[key] = matchesPattern(key) ? actual[key] : expected[key];
  }
  failAsDiff(failure, found, wanted);
}

function describeWrongClass(actual: unknown, type: Callback): string {
  const start = `The error is expected to be an instance of "${type.name}". Received`;
  if (!(actual instanceof Error)) return `${start} "${inspect(actual, { depth: -1 })}"`;
  const name = actual.constructor?.name || actual.name;
  const received = name === type.name ? 'an error with identical name but a different prototype.' : `"${name}"`;
  return `${start} ${received}${actual.message ? `\n\nError message:\n\n${actual.message}` : ''}`;
}

function checkWithFunction(actual: unknown, expected: Callback, failure: Failure): void {
  if (isInstance(actual, expected)) return;
  const verdict = !isErrorClass(expected) && expected.call({}, actual);
  if (verdict === true) return;
  if (profile.assertRethrowsUnexpectedErrors) throw actual;
  failWith(failure, () => {
    if (isErrorClass(expected)) return describeWrongClass(actual, expected);
    const name = expected.name && `"${expected.name}" `;
    const caught = actual instanceof Error ? `\n\nCaught error:\n\n${actual}` : '';
    return `The ${name}validation function is expected to return "true". Received ${inspect(verdict)}${caught}`;
  });
}

function checkThrown(actual: unknown, expected: unknown, failure: Failure): void {
  if (typeof expected === 'function') return checkWithFunction(actual, expected as Callback, failure);
  if (isRegExp(expected)) {
    if (expected.test(String(actual))) return;
    if (profile.assertRethrowsUnexpectedErrors) throw actual;
    const input = inspect(String(actual));
    failWith(
      failure,
      () => `The input did not match the regular expression ${inspect(expected)}. Input:\n\n${input}\n`,
    );
  }
  if (typeof actual !== 'object' || actual === null) failAsDiff(failure, actual, expected);
  checkProperties(actual as Fields, expected as Fields, failure);
}

/** A text in second place is the message. If the error says the same, the program surely meant it as a pattern. */
function rejectAmbiguousMessage(thrown: unknown, message: string): void {
  const isObject = typeof thrown === 'object' && thrown !== null;
  if ((isObject ? (thrown as Error).message : thrown) !== message) return;
  const reason = `The error ${isObject ? 'message ' : ''}"${message}" is identical to the message.`;
  throw codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', `The "error/message" argument is ambiguous. ${reason}`);
}

export function requireError(method: Callback, outcome: Outcome, args: unknown[]): void {
  let [expected, message] = args;
  if (typeof expected === 'string' && args.length < 2) {
    rejectAmbiguousMessage(outcome?.thrown, expected);
    [expected, message] = [undefined, expected];
  } else if (expected !== undefined && expected !== null && Object(expected) !== expected) {
    throw invalidArgType('error', 'of type function or an instance of Error, RegExp, or Object', expected);
  }
  const failure = { actual: outcome?.thrown, expected, message, operator: method.name, stackStartFn: method };
  if (!outcome) {
    const name = (expected as Error | undefined)?.name;
    const details = `${name ? ` (${name})` : ''}${message ? `: ${message}` : '.'}`;
    throw new AssertionError({ ...failure, message: `Missing expected ${nounFor(method)}${details}` });
  }
  if (expected) checkThrown(outcome.thrown, expected, failure);
}

function matches(actual: unknown, expected: unknown): boolean {
  if (isRegExp(expected)) return expected.test(String(actual));
  if (typeof expected !== 'function')
    throw invalidArgType('expected', 'of type function or an instance of RegExp', expected);
  const type = expected as Callback;
  return isInstance(actual, type) || (!isErrorClass(type) && type.call({}, actual) === true);
}

export function forbidError(method: Callback, outcome: Outcome, args: unknown[]): void {
  if (!outcome) return;
  const actual = outcome.thrown as Error | undefined;
  const [expected, given] = typeof args[0] === 'string' ? [undefined, args[0]] : args;
  if (expected && !matches(actual, expected)) throw actual;
  const message = `Got unwanted ${nounFor(method)}${given ? `: ${given}` : '.'}\nActual message: "${actual?.message}"`;
  throw new AssertionError({ actual, expected, message, operator: method.name, stackStartFn: method });
}
