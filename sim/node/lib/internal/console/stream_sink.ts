// Reads the arguments of `new Console`, which writes to streams of the program's choice.
import type { Emitter } from '../../events';
import { codedError, invalidArgValue } from '../errors';
import { formatWithOptions } from '../inspect';
import { validateInteger, validateObject } from '../validate';
import type { Channel, Sink } from './methods';

type Stream = Emitter & { write: Callback; isTTY?: boolean };

interface Options {
  stdout?: Stream;
  stderr?: Stream;
  ignoreErrors?: boolean;
  colorMode?: unknown;
  inspectOptions?: object;
  groupIndentation?: number;
}

function checkStream(stream: Stream | undefined, name: string): Stream {
  if (typeof stream?.write === 'function') return stream;
  throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', `Console expects a writable stream instance for ${name}`);
}

const ignore = () => {};

function writeIgnoringErrors(stream: Stream, text: string): void {
  const guard = () => stream.listenerCount('error') === 0 && stream.once('error', ignore);
  try {
    guard();
    // A failed write emits its error after the callback, by when the first guard is gone.
    stream.write(text, (error: unknown) => error && guard());
  } catch {
    // Logging must not throw.
  } finally {
    stream.removeListener('error', ignore);
  }
}

export function streamSink(console: object, args: unknown[]): Sink {
  const [first, stderr, ignoreErrors] = args as [Stream | undefined, Stream?, boolean?];
  const isPositional = !first || typeof first.write === 'function';
  const options: Options = isPositional ? { stdout: first, stderr, ignoreErrors } : (first as Options);
  const streams = {
    1: checkStream(options.stdout, 'stdout'),
    2: checkStream(options.stderr ?? options.stdout, 'stderr'),
  };
  const { colorMode = 'auto', inspectOptions: given = {}, groupIndentation = 2 } = options;
  if (colorMode !== 'auto' && typeof colorMode !== 'boolean') {
    throw invalidArgValue('colorMode', colorMode, "must be one of: 'auto', true, false");
  }
  validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  validateObject(given, 'options.inspectOptions');
  if (given.colors !== undefined && options.colorMode !== undefined) {
    const message = 'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  Object.defineProperties(console, { _stdout: { value: streams[1] }, _stderr: { value: streams[2] } });

  function inspectOptions(channel: Channel): object {
    const colors = colorMode === 'auto' ? streams[channel].isTTY : colorMode;
    return { ...(colors ? { colors: true } : {}), ...(given instanceof Map ? given.get(streams[channel]) : given) };
  }

  return {
    write(channel, text) {
      if (options.ignoreErrors ?? true) writeIgnoringErrors(streams[channel], text);
      else streams[channel].write(text);
    },
    format: (channel, values) => formatWithOptions(inspectOptions(channel), ...values),
    inspectOptions,
    indentStep: groupIndentation,
  };
}
