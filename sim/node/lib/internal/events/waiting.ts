// events.once and events.on: events as a promise, and as an async iterator.
import type { EventName } from '../../events';
import type { AbortSignal } from '../abort';
import { AbortError, invalidArgType } from '../errors';
import { rejected, resolved } from '../promises';
import { profile } from '../profile';
import { Queue } from '../queue';
import { validateAbortSignal, validateInteger, validateObject } from '../validate';
import { listen, type Source, unlisten } from './sources';

/** For readline: the iterator gives an event's first argument, not the list of them. */
export const firstOnly = Symbol('firstOnly');

interface Options {
  [firstOnly]?: boolean;
  signal?: AbortSignal;
  close?: EventName[];
  highWaterMark?: number;
  highWatermark?: number;
  lowWaterMark?: number;
  lowWatermark?: number;
}

const abortError = (signal: AbortSignal) => new AbortError({ cause: signal.reason });

function liveSignal(options: Options | undefined): AbortSignal | undefined {
  if (options !== undefined && profile.eventsValidateOptions) validateObject(options as unknown, 'options');
  const signal = options?.signal;
  validateAbortSignal(signal, 'options.signal');
  if (signal?.aborted) throw abortError(signal);
  return signal;
}

/** An EventTarget gives 'error' no special meaning. */
const canFail = (source: Source, type: EventName) => type !== 'error' && typeof source.on === 'function';

function nextEvent(source: Source, type: EventName, signal?: AbortSignal): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    function onEvent(...args: unknown[]) {
      if (canFail(source, type)) unlisten(source, 'error', onError);
      if (signal) unlisten(signal, 'abort', onAbort);
      resolve(args);
    }
    function onError(error: unknown) {
      unlisten(source, type, onEvent);
      if (signal) unlisten(signal, 'abort', onAbort);
      reject(error);
    }
    function onAbort() {
      onError(abortError(signal as AbortSignal));
      unlisten(source, 'error', onError);
    }
    listen(source, type, onEvent, 'once');
    if (canFail(source, type)) listen(source, 'error', onError, 'once');
    if (signal) listen(signal, 'abort', onAbort, 'once');
  });
}

/** Returning a promise from an async function costs the turns that Node's `once` takes. */
async function onceAsync(source: Source, type: EventName, options?: Options): Promise<unknown[]> {
  return nextEvent(source, type, liveSignal(options));
}

export const once: typeof onceAsync = profile.eventsOnceIsAsync ? onceAsync : (source, type) => nextEvent(source, type);

const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype) as object;
const step = (value: unknown, done: boolean) => (profile.eventsOnPutsDoneFirst ? { done, value } : { value, done });

function flowControl(options: Options | undefined) {
  const given = (profile.eventsOnHasFlowControl && options) || {};
  const high = given.highWaterMark ?? given.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = given.lowWaterMark ?? given.lowWatermark ?? 1;
  validateInteger(high, 'options.highWaterMark', 1);
  validateInteger(low, 'options.lowWaterMark', 1);
  return { high, low, closingTypes: given.close ?? [] };
}

export function on(source: Source & { pause?(): void; resume?(): void }, type: EventName, options?: Options): object {
  const signal = liveSignal(options);
  const { high, low, closingTypes } = flowControl(options);
  const pausable = source as Required<typeof source>;
  const backlog = new Queue<unknown[]>();
  const readers = new Queue<{ resolve(result: unknown): void; reject(error: unknown): void }>();
  const subscriptions: Parameters<typeof unlisten>[] = [];
  let state: 'flowing' | 'paused' | 'closed' = 'flowing';
  let unreadError: unknown;

  function subscribe(to: Source, name: EventName, listener: Callback, times: 'on' | 'once' = 'on') {
    listen(to, name, listener, times);
    subscriptions.unshift([to, name, listener]);
  }

  const stepOf = (args: unknown[]) => step(options?.[firstOnly] ? args[0] : args, false);

  function close() {
    state = 'closed';
    for (const subscription of subscriptions.splice(0)) unlisten(...subscription);
    const end = step(undefined, true);
    for (let reader; (reader = readers.shift());) reader.resolve(end);
    return resolved(end);
  }

  function fail(error: unknown) {
    const reader = readers.shift();
    if (reader) reader.reject(error);
    else unreadError = error;
    close();
  }

  function receive(...args: unknown[]) {
    const reader = readers.shift();
    if (reader) return reader.resolve(stepOf(args));
    backlog.push(args);
    if (backlog.length > high && state === 'flowing') {
      state = 'paused';
      pausable.pause();
    }
  }

  function next() {
    const args = backlog.shift();
    if (args) {
      if (state === 'paused' && backlog.length < low) {
        pausable.resume();
        if (state === 'paused') state = 'flowing';
      }
      return resolved(stepOf(args));
    }
    if (unreadError) {
      const rejection = rejected(unreadError);
      unreadError = undefined;
      return rejection;
    }
    return state === 'closed' ? close() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
  }

  subscribe(source, type, receive);
  if (canFail(source, type)) subscribe(source, 'error', fail);
  for (const closingType of closingTypes) subscribe(source, closingType, close);
  if (signal) subscribe(signal, 'abort', () => fail(abortError(signal)), 'once');

  return {
    __proto__: asyncIteratorPrototype,
    next,
    return: close,
    throw(error: unknown) {
      if (!(error instanceof Error)) throw invalidArgType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      fail(error);
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
