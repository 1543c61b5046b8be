// The checks themselves. What only a failure or a deep comparison needs is loaded then.
import { AssertionError, failWith, givenMessage, inspect } from './internal/assert/assertion_error';
import type { Outcome } from './internal/assert/expected_error';
import type { Strength } from './internal/deep_equal';
import { invalidArgType, missingArgs } from './internal/errors';
import { profile } from './internal/profile';
import { validateFunction } from './internal/validate';
import process from './process';

const expectedErrors = () =>
  require<typeof import('./internal/assert/expected_error')>('./internal/assert/expected_error');

const named = (name: string, method: Callback): Callback => Object.defineProperty(method, 'name', { value: name });

function truthiness(name: string): Callback {
  const method = named(name, (...args: unknown[]) => {
    const [actual, ...rest] = args;
    if (actual) return;
    const failure = { actual, expected: true, operator: '==', stackStartFn: method };
    const message = givenMessage(rest, actual, true) ?? null;
    if (message !== null) throw Object.assign(new AssertionError({ ...failure, message }), { generatedMessage: false });
    failWith(failure, () => {
      if (args.length === 0) return 'No value argument passed to `assert.ok()`';
      const source = require<
        typeof import('./internal/assert/call_source')
      >('./internal/assert/call_source').sourceOfCallTo(method);
      return source && `The expression evaluated to a falsy value:\n\n  ${source}\n`;
    });
  });
  return method;
}

type Relation = (actual: unknown, expected: unknown) => boolean;

const not =
  (holds: Relation): Relation =>
  (actual, expected) =>
    !holds(actual, expected);
const loosely: Relation = (actual, expected) =>
  actual == expected || (profile.assertEqualMatchesNaN && Object.is(actual, expected));
const deeply =
  (strength: Strength): Relation =>
  (actual, expected) =>
    require<typeof import('./internal/deep_equal')>('./internal/deep_equal').isDeepEqual(actual, expected, strength);

function comparison(name: string, holds: Relation, operator = name): Callback {
  const method = named(name, (...args: unknown[]) => {
    if (args.length < 2) throw missingArgs('actual', 'expected');
    if (holds(args[0], args[1])) return;
    const [actual, expected, ...rest] = args;
    throw new AssertionError({
      actual,
      expected,
      message: givenMessage(rest, actual, expected),
      operator,
      stackStartFn: method,
    });
  });
  return method;
}

function patternCheck(operator: string, shouldMatch: boolean): Callback {
  const method = named(operator, (actual: unknown, expected: unknown, ...rest: unknown[]) => {
    if (!(expected instanceof RegExp)) throw invalidArgType('regexp', 'an instance of RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === shouldMatch) return;
    failWith(
      { actual, expected, message: givenMessage(rest, actual, expected), operator, stackStartFn: method },
      () => {
        const input = inspect(actual);
        if (typeof actual !== 'string')
          return `The "string" argument must be of type string. Received type ${typeof actual} (${input})`;
        const problem = shouldMatch ? 'did not match' : 'was expected to not match';
        return `The input ${problem} the regular expression ${inspect(expected)}. Input:\n\n${input}\n`;
      },
    );
  });
  return method;
}

let hasWarnedOfFailArguments = false;

function fail(...args: unknown[]): never {
  const failure = { operator: 'fail', stackStartFn: fail };
  if (args.length < 2 || profile.assertFormatsMessages) {
    if (args[0] instanceof Error) throw args[0];
    if (args[0] === undefined || args[0] === null) failWith(failure, () => 'Failed');
    throw new AssertionError({ ...failure, message: args[0] });
  }
  if (!hasWarnedOfFailArguments) {
    hasWarnedOfFailArguments = true;
    const warning =
      'assert.fail() with more than one argument is deprecated. Please use assert.strictEqual() instead or only pass a message.';
    process.emitWarning(warning, 'DeprecationWarning', 'DEP0094');
  }
  const [actual, expected, message, operator = args.length === 2 ? '!=' : 'fail'] = args;
  throw new AssertionError({
    ...failure,
    actual,
    expected,
    message: givenMessage([message], actual, expected),
    operator: operator as string,
  });
}

function ifError(actual: unknown): void {
  if (actual === undefined || actual === null) return;
  const { message, constructor } = actual as Error;
  const what =
    typeof actual === 'object' && typeof message === 'string' ? message || (constructor?.name ?? '') : inspect(actual);
  throw new AssertionError({
    actual,
    expected: null,
    message: `ifError got unwanted exception: ${what}`,
    operator: 'ifError',
    stackStartFn: ifError,
  });
}

function outcomeOfCall(action: unknown): Outcome {
  validateFunction(action, 'fn');
  try {
    action();
    return undefined;
  } catch (thrown) {
    return { thrown };
  }
}

function throws(action: unknown, ...expectation: unknown[]): void {
  expectedErrors().requireError(throws, outcomeOfCall(action), expectation);
}

function doesNotThrow(action: unknown, ...expectation: unknown[]): void {
  expectedErrors().forbidError(doesNotThrow, outcomeOfCall(action), expectation);
}

// Programs can count the turns: one await here and one in outcomeOfPromise, as in Node's lib/assert.js.
async function rejects(source: unknown, ...expectation: unknown[]): Promise<void> {
  const { awaitable, outcomeOfPromise, requireError } = expectedErrors();
  requireError(rejects, await awaitable(outcomeOfPromise(source)), expectation);
}

async function doesNotReject(source: unknown, ...expectation: unknown[]): Promise<void> {
  const { awaitable, outcomeOfPromise, forbidError } = expectedErrors();
  forbidError(doesNotReject, await awaitable(outcomeOfPromise(source)), expectation);
}

const ok = truthiness('ok');
const members = {
  AssertionError,
  ok,
  fail,
  equal: comparison('equal', loosely, '=='),
  notEqual: comparison('notEqual', not(loosely), '!='),
  deepEqual: comparison('deepEqual', deeply('loose')),
  notDeepEqual: comparison('notDeepEqual', not(deeply('loose'))),
  deepStrictEqual: comparison('deepStrictEqual', deeply('strict')),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(deeply('strict'))),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', deeply('partial')),
  match: patternCheck('match', true),
  doesNotMatch: patternCheck('doesNotMatch', false),
  throws,
  rejects,
  doesNotThrow,
  doesNotReject,
  ifError,
};

const strict = truthiness('strict');
Object.assign(strict, members, {
  equal: members.strictEqual,
  notEqual: members.notStrictEqual,
  deepEqual: members.deepStrictEqual,
  notDeepEqual: members.notDeepStrictEqual,
  strict,
});

export default Object.assign(ok, members, { strict });
