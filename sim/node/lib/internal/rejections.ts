// Keeps track of rejected promises that have no handler. The loop asks for the report at the end of a checkpoint.

import process from '../process';
import { type AsyncContext, currentContext, setContext } from './async_context';
import { profile } from './profile';
import { Queue } from './queue';
import { nextTick } from './ticks';
import { handleUncaught } from './uncaught';

type AnyPromise = Promise<unknown>;

const enum RejectEvent {
  rejectedWithNoHandler,
  handlerAdded,
  rejectedAgain,
  resolvedAgain,
}

let unreported = new Map<AnyPromise, { reason: unknown; id: number; context: AsyncContext }>();
const reportedIds = new WeakMap<AnyPromise, number>();
const handledLate = new Queue<{ promise: AnyPromise; id: number }>();
let lastId = 0;

export function trackRejection(event: RejectEvent, promise: AnyPromise, value: unknown): void {
  if (event === RejectEvent.rejectedWithNoHandler) {
    unreported.set(promise, { reason: value, id: ++lastId, context: currentContext() });
  } else if (event === RejectEvent.handlerAdded) {
    const id = reportedIds.get(promise);
    unreported.delete(promise);
    if (id !== undefined) handledLate.push({ promise, id });
  } else if (profile.emitsMultipleResolves && process.listenerCount('multipleResolves') > 0) {
    nextTick(() =>
      process.emit('multipleResolves', event === RejectEvent.rejectedAgain ? 'reject' : 'resolve', promise, value),
    );
  }
}

const hasStack = (reason: unknown): reason is Error =>
  typeof reason === 'object' && reason !== null && Object.prototype.hasOwnProperty.call(reason, 'stack');

const explanation =
  'This error originated either by throwing inside of an async function without a catch block, or by rejecting a ' +
  'promise which was not handled with .catch().';

class UnhandledPromiseRejection extends Error {
  code = 'ERR_UNHANDLED_REJECTION';
  override name = 'UnhandledPromiseRejection';

  constructor(reason: unknown) {
    super(`${explanation} The promise rejected with the reason "${binding('realm').describe(reason)}".`);
  }
}

let hasWarnedOfDeprecation = false;

function warnOfUnhandled(reason: unknown, id: number): void {
  const type = 'UnhandledPromiseRejectionWarning';
  process.emitWarning(hasStack(reason) ? String(reason.stack) : binding('realm').describe(reason), type);
  process.emitWarning(`Unhandled promise rejection. ${explanation} (rejection id: ${id})`, type);
  if (!hasWarnedOfDeprecation)
    process.emitWarning('Unhandled promise rejections are deprecated.', 'DeprecationWarning', 'DEP0018');
  hasWarnedOfDeprecation = true;
}

function reportHandledLate(): void {
  for (let late; (late = handledLate.shift());) {
    if (process.emit('rejectionHandled', late.promise)) continue;
    const warning = new Error(`Promise rejection was handled asynchronously (rejection id: ${late.id})`);
    process.emitWarning(Object.assign(warning, { name: 'PromiseRejectionHandledWarning', id: late.id }));
  }
}

function reportUnhandled(): void {
  const batch = [...unreported];
  // Since Node 20 the batch is taken off the books first: a listener can then neither rescue the rest nor, by throwing,
  // leave them for later.
  const isDetached = profile.throwingListenerDropsRejections;
  if (isDetached) unreported = new Map();
  for (const [promise, { reason, id, context }] of batch) {
    if (!isDetached && !unreported.delete(promise)) continue;
    reportedIds.set(promise, id);
    setContext(context);
    if (process.emit('unhandledRejection', reason, promise)) continue;
    if (!profile.unhandledRejectionIsFatal) warnOfUnhandled(reason, id);
    else handleUncaught(hasStack(reason) ? reason : new UnhandledPromiseRejection(reason), 'unhandledRejection');
  }
}

export function reportRejections(): boolean {
  if (handledLate.length === 0 && unreported.size === 0) return false;
  reportHandledLate();
  const goesOn = profile.checkpointFollowsRejectionHandled || unreported.size > 0;
  reportUnhandled();
  return goesOn;
}
