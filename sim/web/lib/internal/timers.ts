// Timers, animation frames and idle callbacks. Each of the three counts its own ids.
import { failed, requireArguments } from '../dom/idl';
import { thisWindow } from './agent';
import { call, requireWindow } from './callbacks';
import { Waiting } from './tasks';
import { describeNext } from './tracing';

const loop = binding('loop');
const checks = () => require<typeof import('./checks')>('./checks');

class Requests {
  readonly #byId = new Map<number, Waiting>();
  #lastId = 0;

  add(action: () => void, start: (slot: number) => void, repeats = false): number {
    const id = ++this.#lastId;
    const run = repeats ? action : () => (this.#byId.delete(id), action());
    this.#byId.set(id, new Waiting(run, start, repeats));
    return id;
  }

  cancel(given: unknown): void {
    const id = (given as number) | 0;
    this.#byId.get(id)?.cancel();
    this.#byId.delete(id);
  }
}

const timers = new Requests();
const frames = new Requests();
const idlers = new Requests();

function actionFor(handler: unknown, args: unknown[]): () => void {
  describeNext?.(handler);
  if (typeof handler === 'function') return () => call(handler as Callback, globalThis, args);
  const source = { text: `${handler}`, name: 'timer' };
  return () => require<typeof import('./scripts')>('./scripts').runClassicScript(source);
}

function startTimer(action: () => void, timeout: unknown, repeats: boolean): number {
  const ms = Math.max((timeout as number) | 0, 0);
  return timers.add(action, (slot) => loop.startTimer(slot, ms, repeats), repeats);
}

export function setTimeout(this: unknown, handler: unknown, timeout: unknown = 0, ...args: unknown[]): number {
  requireWindow(this);
  if (handler === undefined) requireArguments(arguments.length, 1, failed('setTimeout', 'Window'));
  return startTimer(actionFor(handler, args), timeout, false);
}

export function setInterval(this: unknown, handler: unknown, timeout: unknown = 0, ...args: unknown[]): number {
  requireWindow(this);
  if (handler === undefined) requireArguments(arguments.length, 1, failed('setInterval', 'Window'));
  return startTimer(actionFor(handler, args), timeout, true);
}

export function clearTimeout(this: unknown, id: unknown = 0): void {
  requireWindow(this);
  timers.cancel(id);
}

export function clearInterval(this: unknown, id: unknown = 0): void {
  requireWindow(this);
  timers.cancel(id);
}

export function requestAnimationFrame(this: unknown, callback: Callback): number {
  requireWindow(this);
  if (typeof callback !== 'function') checks().notAFunction('requestAnimationFrame');
  const { toPageTime } = require<typeof import('./page_time')>('./page_time');
  const run = () => call(callback, undefined, [toPageTime(loop.frameTime(callback))]);
  describeNext?.(callback);
  return frames.add(run, (slot) => loop.requestAnimationFrame(slot, thisWindow.number + 1));
}

export function cancelAnimationFrame(this: unknown, id: unknown): void {
  requireWindow(this);
  frames.cancel(id);
}

export function requestIdleCallback(
  this: unknown,
  callback: Callback,
  options: { timeout?: unknown } | null = null,
): number {
  requireWindow(this);
  if (typeof callback !== 'function') checks().notAFunction('requestIdleCallback');
  const timeout = (options?.timeout as number) >>> 0;
  const run = () => require<typeof import('./idle_deadline')>('./idle_deadline').invokeIdleCallback(callback);
  describeNext?.(callback);
  return idlers.add(run, (slot) => loop.requestIdleCallback(slot, timeout));
}

export function cancelIdleCallback(this: unknown, id: unknown): void {
  requireWindow(this);
  idlers.cancel(id);
}
