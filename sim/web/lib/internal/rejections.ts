// https://html.spec.whatwg.org/#unhandled-promise-rejections
import { dispatchTrusted, hasListener } from '../dom/event_target';
import { shared, windowOf } from './agent';
import { describeNext } from './tracing';
import { queueTask } from './tasks';

// v8::PromiseRejectEvent
const rejectedWithNoHandler = 0;
const handlerAdded = 1;

interface Rejection {
  reason: unknown;
  wasReported: boolean;
}

const unhandled = shared('rejections', () => new WeakMap<object, Rejection>());
let aboutToBeNotified: Promise<unknown>[] = [];

const inWindowOf = (promise: object) => windowOf(promise).load<typeof import('./rejections')>('internal/rejections');

function fire(type: string, promise: object, reason: unknown, cancelable: boolean): boolean {
  if (!hasListener(globalThis, type)) return true;
  const { PromiseRejectionEvent } = require<typeof import('./events')>('./events');
  return dispatchTrusted(globalThis, new PromiseRejectionEvent(type, { promise, reason, cancelable }));
}

export function trackRejection(event: number, promise: Promise<unknown>, reason: unknown): void {
  if (event === rejectedWithNoHandler) {
    unhandled.set(promise, { reason, wasReported: false });
    aboutToBeNotified.push(promise);
  } else if (event === handlerAdded) {
    const rejection = unhandled.get(promise);
    unhandled.delete(promise);
    if (rejection?.wasReported) inWindowOf(promise).queueHandled(promise, rejection.reason);
  }
}

export function queueHandled(promise: object, reason: unknown): void {
  describeNext?.('rejectionhandled event');
  queueTask('domManipulation', () => fire('rejectionhandled', promise, reason, false));
}

export function queueUnhandled(promises: object[]): void {
  describeNext?.('unhandledrejection event');
  queueTask('domManipulation', () => {
    for (const promise of promises) {
      const rejection = unhandled.get(promise);
      if (!rejection) continue;
      if (fire('unhandledrejection', promise, rejection.reason, true)) {
        require<typeof import('./errors')>('./errors').printUncaught('Uncaught (in promise)', rejection.reason);
      }
      rejection.wasReported = true;
    }
  });
}

/** At the end of a checkpoint: one task for each window. */
export function notifyAboutRejectedPromises(): boolean {
  const byWindow = new Map<object, object[]>();
  for (const promise of aboutToBeNotified) {
    if (!unhandled.has(promise)) continue;
    const window = windowOf(promise);
    if (!byWindow.get(window)?.push(promise)) byWindow.set(window, [promise]);
  }
  aboutToBeNotified = [];
  for (const promises of byWindow.values()) inWindowOf(promises[0]).queueUnhandled(promises);
  return false;
}
