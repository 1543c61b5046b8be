// What the stream package gets in place of its own copies of Node's utilities (tools/compile/stream_package.mjs), and what
// the edits to it call (tools/compile/stream_patches.mjs).
import type { AbortController, AbortSignal } from '../abort';
import { currentContext, inContext } from '../async_context';
import { isUint8Array } from '../buffer/bytes';
import { codecOf } from '../buffer/codecs';
import { refuse } from '../refuse';
import { streamError } from './errors';
import { release } from './release';
import type { Options, Readable, Stream } from './types';

export { rejected, resolved, then } from '../promises';
export { deprecate } from '../util/deprecate';
export { refuse, release };

const { dispose } = Symbol;
const { getPrototypeOf, setPrototypeOf } = Object;

export const kEmptyObject = Object.freeze({ __proto__: null });
export const promisify = { custom: Symbol.for('nodejs.util.promisify.custom') };
export const debuglog = () => (): void => {};
export const asyncIteratorPrototype: object = getPrototypeOf(getPrototypeOf(async function* () {}).prototype);

export const inspect = (value: unknown, options?: object): string =>
  require<typeof import('../inspect')>('../inspect').inspect(value, options);

export function inherits(child: Callback, parent: Callback): void {
  setPrototypeOf(Object.assign(child, { super_: parent }).prototype, parent.prototype);
}

export function once(callback: Callback): Callback {
  let called = false;
  return function (this: unknown, ...args) {
    if (called) return undefined;
    called = true;
    return Reflect.apply(callback, this, args);
  };
}

export function createDeferredPromise(): object {
  let settlers;
  const promise = new Promise((resolve, reject) => (settlers = { resolve, reject }));
  return Object.assign({ promise }, settlers);
}

export const isBlob = (value: unknown): boolean => /^(Blob|File)$/.test(Object(value)[Symbol.toStringTag]);
export const isBytes: (value: unknown) => boolean = release.takesAnyView ? ArrayBuffer.isView : isUint8Array;

export function addAbortListener(signal: AbortSignal, listener: Callback): object {
  const { listen, unlisten } = require<typeof import('../events/sources')>('../events/sources');
  if (!signal.aborted) listen(signal, 'abort', listener, 'once');
  else if (release.abortedSignalsCallListeners) require<typeof import('../ticks')>('../ticks').queueMicrotask(listener);
  return { [dispose]: () => unlisten(signal, 'abort', listener) };
}

const controllers = new WeakMap<AbortSignal, AbortController>();

/** Like `AbortSignal.any`, which Node 18 lacks, but `abort` can end it too. */
export function anySignal(signals: AbortSignal[]): AbortSignal {
  const controller = new (require<typeof import('../abort')>('../abort').AbortController)();
  for (const signal of signals) {
    if (signal.aborted) controller.abort(signal.reason);
    else addAbortListener(signal, () => controller.abort(signal.reason));
  }
  controllers.set(controller.signal, controller);
  return controller.signal;
}

export const abort = (signal: AbortSignal): void => controllers.get(signal)?.abort();

const usualEvents = {
  readable: ['close', 'error', 'data', 'end', 'readable'],
  writable: ['close', 'error', 'prefinish', 'finish', 'drain'],
  duplex: ['close', 'error', 'prefinish', 'finish', 'drain', 'data', 'end', 'readable'],
};

/** This fixes the order of `eventNames()`. */
export function reserveEvents(stream: Stream, kind: keyof typeof usualEvents): void {
  if (!release.statesAreBits || stream._events) return;
  stream._events = {};
  for (const name of usualEvents[kind]) stream._events[name] = undefined;
}

export function defaultEncodingOf(options?: Options): string {
  const encoding = options?.defaultEncoding || 'utf8';
  if (release.checksDefaultEncoding && encoding !== 'utf8') codecOf(encoding);
  return encoding;
}

export const listensForData = (stream: Readable): boolean =>
  release.statesAreBits ? stream._readableState.dataListening : stream.listenerCount('data') > 0;

export function checkPipeTarget(target?: Stream): void {
  if (release.pipelineChecksTargets && (target?.closed || target?.destroyed)) {
    throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
  }
}

export function inCallersContext(callback: Callback): Callback {
  const context = currentContext();
  if (!release.finishedKeepsContext) return callback;
  return function (this: unknown, ...args) {
    return inContext(context, () => Reflect.apply(callback, this, args));
  };
}

export const iterateDirectly = (stream: Readable, options?: Options): object =>
  require<typeof import('./direct_iterator')>('./direct_iterator').iterateDirectly(stream, options);

export const webAdapters = (): object => require('../web_streams/adapters');
