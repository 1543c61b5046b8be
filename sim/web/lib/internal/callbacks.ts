// The one way into the program's code: https://html.spec.whatwg.org/#clean-up-after-running-script
import { agent, thisWindow, windowOf } from './agent';
import { describeNext } from './tracing';

const loop = binding('loop');
const { apply } = Reflect;

/** Fires `error` at this window, and prints the error unless a listener cancels that. */
export function reportException(error: unknown, place?: Place): void {
  thisWindow.load<typeof import('./errors')>('internal/errors').report(error, place);
}

/** Runs the microtasks, unless some of the program's code is on the stack or they are running already. */
export function checkpoint(): void {
  if (agent.depth === 0) loop.checkpoint();
}

export const isStackEmpty = (): boolean => agent.depth === 0;

/**
 * Calls the program's code, and then runs the microtasks if that leaves the stack empty. What it throws goes to
 * `onThrow` or else is reported, in Chrome before the microtasks.
 */
export function call(callback: Callback, self?: unknown, args: unknown[] = [], onThrow?: (error: unknown) => void) {
  const owner = windowOf(callback);
  if (owner.isDestroyed) return undefined;
  const outer = agent.entry;
  agent.entry = owner;
  agent.depth++;
  try {
    return apply(callback, self, args);
  } catch (error) {
    if (onThrow) onThrow(error);
    else owner.load<typeof import('./errors')>('internal/errors').report(error);
    return undefined;
  } finally {
    if (--agent.depth > 0) agent.entry = outer;
    checkpoint();
  }
}

/** A window's function fails as a method of any other object. */
export function requireWindow(receiver: unknown): void {
  if (receiver === undefined || receiver === null || agent.windows.has(receiver)) return;
  throw new TypeError('Illegal invocation');
}

export function queueMicrotask(this: unknown, callback: unknown): void {
  requireWindow(this);
  if (typeof callback !== 'function') require<typeof import('./checks')>('./checks').notAFunction('queueMicrotask');
  describeNext?.(callback);
  loop.queueMicrotask(() => call(callback as Callback));
}
