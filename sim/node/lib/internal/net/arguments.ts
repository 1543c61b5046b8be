import { codedError, describeReceived } from '../errors';
import type { Options } from '../stream/types';
import { validateNumber } from '../validate';
import { release } from './release';

export type Normalized = [options: Options, callback: Callback | null];

const normalized = new WeakSet<object>();

export const asCount = (value: unknown): number | undefined => (Number(value) >= 0 ? Number(value) : undefined);

export const isPath = (value: unknown): value is string => typeof value === 'string' && asCount(value) === undefined;

function optionsFrom([first, second]: unknown[]): Options {
  if (typeof first === 'object' && first !== null) return first;
  if (isPath(first)) return { path: first };
  return typeof second === 'string' ? { port: first, host: second } : { port: first };
}

/** `connect` and `listen` take options, a path, or a port and perhaps a host; then perhaps a callback. */
export function normalizeArguments(args: unknown[]): Normalized {
  if (normalized.has(args[0] as object)) return args[0] as Normalized;
  const last = args[args.length - 1];
  const pair: Normalized = [
    args.length > 0 ? optionsFrom(args) : {},
    typeof last === 'function' ? (last as Callback) : null,
  ];
  normalized.add(pair);
  return pair;
}

export function toPort(port: number | string, name = 'Port'): number {
  const number = typeof port === 'string' && port.trim() === '' ? NaN : Number(port);
  if (Number.isInteger(number) && number >= 0 && number <= 0xffff) return number | 0;
  const [subject, received] = release.hasOptionErrors ? ['Port', port] : [name, describeReceived(port)];
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', `${subject} should be >= 0 and < 65536. Received ${received}.`);
}

/** In seconds. */
export function keepAliveDelayOf({ keepAliveInitialDelay: delay = 0 }: Options): number {
  validateNumber(delay, 'options.keepAliveInitialDelay');
  return Math.max(delay / 1000, 0) | 0;
}
