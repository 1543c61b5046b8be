// What an EventEmitter does when something has gone wrong.
import EventEmitter, { capturesRejections, type EventName } from '../../events';
import process from '../../process';
import { codedError, invalidArgType, outOfRange } from '../errors';
import { loadInspect } from '../format';
import { profile } from '../profile';

export function invalidLimit(most: unknown, name: string): Error {
  if (!profile.eventsCheckLimitType)
    return outOfRange(name.replace('setMaxListeners', 'n'), 'a non-negative number', most);
  return typeof most === 'number' ? outOfRange(name, '>= 0', most) : invalidArgType(name, 'of type number', most);
}

function describe(value: unknown): string {
  try {
    return loadInspect().inspect(value);
  } catch {
    return String(value);
  }
}

/** What to throw for an 'error' event that has no listener. */
export function unhandledError(value: unknown): unknown {
  if (value instanceof Error) return value;
  const error = codedError(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${describe(value)})`);
  return Object.assign(error, { context: value });
}

export function warnOfLeak(source: object, type: EventName, count: number, most: number, isTarget = false): void {
  const [kind, owner, key] = isTarget ? ['EventTarget', 'events', 'target'] : ['EventEmitter', 'emitter', 'emitter'];
  const place = profile.leakWarningNamesSource ? ` to ${loadInspect().inspect(source, { depth: -1 })}` : '';
  const limit = profile.leakWarningNamesLimit ? ` MaxListeners is ${most}.` : '';
  const warning = new Error(
    `Possible ${kind} memory leak detected. ${count} ${String(type)} listeners added${place}.${limit} ` +
      `Use ${owner}.setMaxListeners() to increase limit`,
  );
  process.emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning', [key]: source, type, count }));
}

function reportRejection(emitter: EventEmitter, error: unknown, type: EventName, args: unknown[]): void {
  const handler: unknown = Reflect.get(emitter, EventEmitter.captureRejectionSymbol);
  if (typeof handler === 'function') return handler.call(emitter, error, type, ...args);
  // An async 'error' listener that rejects must not be called again, for ever.
  const captures = emitter[capturesRejections];
  emitter[capturesRejections] = false;
  try {
    emitter.emit('error', error);
  } finally {
    emitter[capturesRejections] = captures;
  }
}

/** The report waits for a tick, so that what it throws is an uncaught exception and not one more rejection. */
export function captureRejection(emitter: EventEmitter, result: object, type: EventName, args: unknown[]): void {
  try {
    const { then } = result as { then?: unknown };
    if (typeof then !== 'function') return;
    then.call(result, undefined, (error: unknown) => process.nextTick(reportRejection, emitter, error, type, args));
  } catch (error) {
    emitter.emit('error', error);
  }
}
