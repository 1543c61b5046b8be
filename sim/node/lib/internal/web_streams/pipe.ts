// https://streams.spec.whatwg.org/#readable-stream-pipe-to. The standard leaves the timing open; this has Node's.

import * as standard from 'web-streams-polyfill';
import type { AbortSignal } from '../abort';
import { listen, unlisten } from '../events/sources';
import { allOf, delayed, rejected, resolved, then } from '../promises';
import { invalidState, operations, release, slots } from './slots';

interface Options {
  preventClose?: boolean;
  preventAbort?: boolean;
  preventCancel?: boolean;
  signal?: AbortSignal;
}
type Failure = { error: unknown };

const ignore = (): void => {};

class Pipe {
  readonly done: Promise<void>;
  readonly #source;
  readonly #target;
  readonly #reader;
  readonly #writer;
  readonly #options: Options;
  #settle!: (failure?: Failure) => void;
  #lastWrite = resolved();
  #isEnding = false;

  constructor(source: standard.ReadableStream, target: standard.WritableStream, options: Options) {
    this.#source = slots(source);
    this.#target = slots(target);
    this.#reader = new standard.ReadableStreamDefaultReader(source);
    this.#writer = new standard.WritableStreamDefaultWriter(target);
    this.#options = options;
    this.done = new Promise((resolve, reject) => {
      this.#settle = (failure) => (failure ? reject(failure.error) : resolve());
    });
    this.#source._disturbed = true;
    if (options.signal?.aborted) {
      this.#abort();
      return;
    }
    if (options.signal) listen(options.signal, 'abort', this.#abort, 'once');
    this.#pump();
    this.#watchEnds();
  }

  get #targetIsClosing(): boolean {
    return Boolean(this.#target._closeRequest ?? this.#target._inFlightCloseRequest);
  }

  get #targetIsOpen(): boolean {
    return this.#target._state === 'writable' && !this.#targetIsClosing;
  }

  #pump = (): void => {
    if (this.#isEnding) return;
    if (release.pipesInBatches && !this.#target._backpressure) this.#move();
    else then(this.#writer.ready, this.#move, ignore);
  };

  #move = (): void => {
    if (release.pipesInBatches && this.#isEnding) return;
    if (release.pipesInBatches && this.#hasQueuedChunks()) return this.#moveQueued();
    const written = new Promise<void>((resolve) => {
      const pass = (chunk: unknown) => {
        this.#write(chunk);
        resolve();
      };
      this.#read(release.pipesInBatches ? (chunk) => then(resolved(), () => pass(chunk)) : pass);
    });
    // Node returns this promise from an async function, which takes a turn to adopt it.
    then(resolved(), () => void then(delayed(written, 1), this.#pump));
  };

  #hasQueuedChunks(): boolean {
    const controller = this.#source._readableStreamController;
    const holdsBytes = controller instanceof standard.ReadableByteStreamController;
    return !holdsBytes && this.#source._state === 'readable' && controller._queue.length > 0;
  }

  #moveQueued(): void {
    const controller = this.#source._readableStreamController;
    const { _started: hasStarted } = controller;
    do {
      // A controller that has not started does not pull; the batch pulls once, at its end.
      controller._started = false;
      this.#read((chunk) => {
        controller._started = hasStarted;
        this.#write(chunk);
      });
    } while (this.#hasQueuedChunks() && !this.#isEnding && this.#targetIsOpen && !this.#target._backpressure);
    operations.pullIfNeeded(controller);
    if (this.#source._state !== 'closed') then(resolved(), this.#pump);
  }

  #read(onChunk: (chunk: unknown) => void): void {
    operations.read(this.#reader, { _chunkSteps: onChunk, _closeSteps: ignore, _errorSteps: ignore });
  }

  #write(chunk: unknown): void {
    this.#lastWrite = this.#writer.write(chunk);
    then(this.#lastWrite, undefined, ignore);
  }

  #watchEnds(): void {
    const { preventAbort, preventCancel, preventClose } = this.#options;
    const sourceFailed = (error: unknown) => this.#end({ error }, !preventAbort && (() => this.#writer.abort(error)));
    const targetFailed = (error: unknown) => this.#end({ error }, !preventCancel && (() => this.#reader.cancel(error)));
    const sourceClosed = () => this.#end(undefined, !preventClose && (() => this.#closeTarget()));

    if (this.#source._state === 'errored') sourceFailed(this.#source._storedError);
    else then(this.#reader.closed, undefined, sourceFailed);
    if (this.#target._state === 'errored') targetFailed(this.#target._storedError);
    else then(this.#writer.closed, undefined, targetFailed);
    if (this.#source._state === 'closed') sourceClosed();
    else then(this.#reader.closed, sourceClosed, ignore);
    if (this.#targetIsClosing || this.#target._state === 'closed') {
      targetFailed(invalidState('Destination WritableStream is closed'));
    }
  }

  #closeTarget(): Promise<void> {
    if (this.#targetIsClosing || this.#target._state === 'closed') return resolved();
    return this.#target._state === 'errored' ? rejected(this.#target._storedError) : this.#writer.close();
  }

  #abort = (): void => {
    const { preventAbort, preventCancel, signal } = this.#options;
    const error = signal!.reason;
    this.#end({ error }, () => {
      const stops = [];
      if (!preventAbort) stops.push(this.#target._state === 'writable' ? this.#writer.abort(error) : resolved());
      if (!preventCancel) stops.push(this.#source._state === 'readable' ? this.#reader.cancel(error) : resolved());
      return delayed(allOf(stops.map((stop) => delayed(stop, 1))), 1);
    });
  };

  #end(failure: Failure | undefined, action: false | (() => Promise<void>)): void {
    if (this.#isEnding) return;
    this.#isEnding = true;
    const finish = () => this.#release(failure);
    const fail = (error: unknown) => this.#release({ error });
    const act = () => void (action ? then(action(), finish, fail) : finish());
    if (this.#targetIsOpen) then(this.#afterWrites(), act, fail);
    else act();
  }

  async #afterWrites(): Promise<void> {
    const awaited = this.#lastWrite;
    await awaited;
    if (this.#lastWrite !== awaited) await this.#afterWrites();
  }

  #release(failure?: Failure): void {
    this.#writer.releaseLock();
    this.#reader.releaseLock();
    if (this.#options.signal) unlisten(this.#options.signal, 'abort', this.#abort);
    this.#settle(failure);
  }
}

export const pipe = (source: standard.ReadableStream, target: standard.WritableStream, options: Options = {}) =>
  new Pipe(source, target, options).done;
