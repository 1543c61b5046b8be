// The errors of streams, in the shape in which the stream package asks for them.
import * as errors from '../errors';
import { codedError } from '../errors';
import { profile } from '../profile';
import { release } from './release';

export function AbortError(_message?: string, options?: ErrorOptions): Error {
  return new errors.AbortError(options);
}

const Aggregate = Reflect.get(globalThis, 'AggregateError') as new (errors: unknown[], message: string) => Error;

export function aggregateTwoErrors(inner: unknown, outer: Error & { errors?: unknown; code?: unknown }): unknown {
  if (!inner || !outer || inner === outer) return inner || outer;
  if (!Array.isArray(outer.errors))
    return Object.assign(new Aggregate([outer, inner], outer.message), { code: outer.code });
  outer.errors.push(inner);
  return outer;
}

function either(names: string[]): string {
  return names.length < 3 ? names.join(' or ') : `${names.slice(0, -1).join(', ')}, or ${names[names.length - 1]}`;
}

/** From `['string', 'Buffer']`, "of type string or an instance of Buffer". */
function describeExpected(expected: string | string[]): string {
  const names = typeof expected === 'string' ? [expected] : expected;
  if (!profile.errorsDescribeValues) return `${names.length > 1 ? 'one of' : 'of'} type ${either(names)}`;
  if (names.includes('AsyncFunction') && release.operatorsAskForFunctions) return 'of type function';
  const types = names.filter((name) => /^(string|function|object)$/i.test(name)).map((name) => name.toLowerCase());
  const classes = names.filter((name) => /^([A-Z][a-z0-9]*)+$/.test(name) && !types.includes(name.toLowerCase()));
  const others = names.filter((name) => !classes.includes(name) && !types.includes(name.toLowerCase()));
  return [
    types.length > 0 && `${types.length > 1 ? 'one of type' : 'of type'} ${either(types)}`,
    classes.length > 0 && `an instance of ${either(classes)}`,
    others.length > 0 && either(others),
  ]
    .filter(Boolean)
    .join(' or ');
}

const messages = {
  ERR_METHOD_NOT_IMPLEMENTED: [Error, 'The %s method is not implemented'],
  ERR_MULTIPLE_CALLBACK: [Error, 'Callback called multiple times'],
  ERR_STREAM_ALREADY_FINISHED: [Error, 'Cannot call %s after a stream was finished'],
  ERR_STREAM_CANNOT_PIPE: [Error, 'Cannot pipe, not readable'],
  ERR_STREAM_DESTROYED: [Error, 'Cannot call %s after a stream was destroyed'],
  ERR_STREAM_NULL_VALUES: [TypeError, 'May not write null values to stream'],
  ERR_STREAM_PREMATURE_CLOSE: [Error, 'Premature close'],
  ERR_STREAM_PUSH_AFTER_EOF: [Error, 'stream.push() after EOF'],
  ERR_STREAM_UNABLE_TO_PIPE: [Error, 'Cannot pipe to a closed or destroyed stream'],
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: [Error, 'stream.unshift() after end event'],
  ERR_STREAM_WRITE_AFTER_END: [Error, 'write after end'],
  ERR_TRANSFORM_ALREADY_TRANSFORMING: [Error, 'Calling transform done when still transforming'],
  ERR_TRANSFORM_WITH_LENGTH_0: [Error, 'Calling transform done when writableState.length != 0'],
  ERR_UNKNOWN_ENCODING: [TypeError, 'Unknown encoding: %s'],
} as const;

export function streamError(code: keyof typeof messages, detail?: unknown): errors.CodedError {
  const [Type, message] = messages[code];
  return codedError(Type, code, message.split('%s').join(String(detail)));
}

const makers: Record<string, Callback> = {
  ERR_ILLEGAL_CONSTRUCTOR: errors.illegalConstructor,
  ERR_INVALID_ARG_TYPE: (name, expected, value) => errors.invalidArgType(name, describeExpected(expected), value),
  ERR_INVALID_ARG_VALUE: errors.invalidArgValue,
  ERR_INVALID_OPT_VALUE: (name, value) =>
    codedError(TypeError, 'ERR_INVALID_OPT_VALUE', `The value "${value}" is invalid for option "${name}"`),
  ERR_INVALID_RETURN_VALUE: (expected, name, value) =>
    codedError(
      TypeError,
      'ERR_INVALID_RETURN_VALUE',
      `Expected ${expected} to be returned from the "${name}" function but got ${errors.describeReceived(value)}.`,
    ),
  ERR_MISSING_ARGS: errors.missingArgs,
  ERR_OUT_OF_RANGE: errors.outOfRange,
};
for (const code of Object.keys(messages)) makers[code] = (detail) => streamError(code as keyof typeof messages, detail);

/** The package calls these with `new`. */
export const codes: Record<string, unknown> = {};
for (const code of Object.keys(makers)) {
  codes[code] = function (...args: unknown[]) {
    return makers[code](...args);
  };
}
