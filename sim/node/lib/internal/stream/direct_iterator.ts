// Node 26's async iterator over a stream. It is no generator, so a buffered chunk costs no extra microtask turn.
import { destroy, finished } from '../../stream';
import { then } from '../promises';
import { aggregateTwoErrors } from './errors';
import { asyncIteratorPrototype } from './host';
import type { Options, Readable } from './types';

interface Request {
  kind: 'next' | 'return' | 'throw';
  value: unknown;
  resolve(result: IteratorResult<unknown>): void;
  reject(error: unknown): void;
}

export function iterateDirectly(stream: Readable, options?: Options): object {
  /** The first is being served. */
  const requests: Request[] = [];
  let stopWatching: (() => void) | undefined;
  let isClosed = false;
  /** Null once the stream has ended well. */
  let outcome: unknown;
  let wake: (() => void) | undefined;
  const onChange = () => wake?.();

  function open(): void {
    stream.on('readable', onChange);
    stopWatching = finished(stream, { writable: false }, (error) => {
      outcome = error ? aggregateTwoErrors(outcome, error) : null;
      onChange();
    });
  }

  function close(): void {
    const wasOpen = stopWatching && !isClosed;
    isClosed = true;
    if (!wasOpen) return;
    const mayDestroy = outcome === undefined || stream._readableState.autoDestroy;
    if (mayDestroy && (outcome || options?.destroyOnReturn !== false)) return destroy(stream, null);
    stream.off('readable', onChange);
    stopWatching?.();
  }

  function fail(request: Request, error: unknown): void {
    outcome = isClosed ? error : aggregateTwoErrors(outcome, error as Error);
    close();
    request.reject(outcome);
  }

  /** Gives false if the answer has to wait. */
  function read(request: Request): boolean {
    if (!stopWatching) open();
    const chunk = stream.destroyed ? null : stream.read();
    if (typeof chunk?.then === 'function') {
      chunk.then(
        (value: unknown) => goOnAfter(() => request.resolve({ done: false, value })),
        (error: unknown) => goOnAfter(() => fail(request, error)),
      );
      return false;
    }
    if (chunk === null && outcome === undefined) {
      then(new Promise<void>((resolve) => (wake = resolve)), serveAll);
      return false;
    }
    if (chunk !== null) request.resolve({ done: false, value: chunk });
    else if (outcome) fail(request, outcome);
    else finish(request);
    return true;
  }

  function finish(request: Request): void {
    close();
    request.resolve({ done: true, value: request.value });
  }

  function serve(request: Request): boolean {
    if (request.kind === 'next' && !isClosed) return read(request);
    if (request.kind === 'throw') fail(request, request.value);
    else finish(request);
    return true;
  }

  function serveAll(): void {
    while (requests.length > 0 && serve(requests[0])) requests.shift();
  }

  function goOnAfter(answer: () => void): void {
    answer();
    requests.shift();
    serveAll();
  }

  const ask = (kind: Request['kind'], value?: unknown) =>
    new Promise((resolve, reject) => {
      if (requests.push({ kind, value, resolve, reject }) === 1) serveAll();
    });

  return {
    __proto__: asyncIteratorPrototype,
    next: () => ask('next'),
    return: (value: unknown) => ask('return', value),
    throw: (error: unknown) => ask('throw', error),
  };
}
