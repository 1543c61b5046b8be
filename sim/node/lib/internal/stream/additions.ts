// The members that releases have gained or lost since the one that the stream package was cut from.
import EventEmitter from '../../events';
import { AbortError } from '../errors';
import { defineValue } from '../surface';
import { validateAbortSignal, validateObject } from '../validate';
import { release } from './release';
import type { Options, Readable, Stream, StreamModule, Writable } from './types';

const { asyncDispose } = Symbol;

function addDisposal({ Readable, Writable, finished }: StreamModule): void {
  function disposeOfWritable(this: Writable): Promise<null> {
    if (!this.destroyed) this.destroy(this.writableFinished ? null : new AbortError());
    return new Promise((resolve, reject) =>
      finished(this, (error) => (error && error.name !== 'AbortError' ? reject(error) : resolve(null))),
    );
  }
  if (release.writableIsDisposable) defineValue(Writable.prototype, asyncDispose, disposeOfWritable);
  if (!release.disposalIsAsync) return;
  for (const { prototype } of [Readable, Writable]) {
    const dispose = Reflect.get(prototype, asyncDispose) as Callback;
    defineValue(prototype, asyncDispose, async function (this: Stream) {
      await dispose.call(this);
    });
  }
}

function addComposeMethod({ Readable, compose: join, addAbortSignal }: StreamModule): void {
  function compose(this: Readable, next: unknown, options?: Options): Stream {
    if (options !== undefined && options !== null) validateObject(options, 'options');
    validateAbortSignal(options?.signal ?? undefined, 'options.signal');
    const composed = join(this, next);
    return options?.signal ? addAbortSignal(options.signal, composed) : composed;
  }
  defineValue(Readable.prototype, 'compose', compose);
}

/** Leaves out the events that were only reserved. */
function eventNames(this: Stream): unknown[] {
  return Reflect.ownKeys(this._events ?? {}).filter((name) => EventEmitter.prototype.listenerCount.call(this, name));
}

export function matchRelease(stream: StreamModule): void {
  addDisposal(stream);
  if (release.composeMethodGivesDuplex) addComposeMethod(stream);
  if (release.statesAreBits) defineValue(stream.prototype, 'eventNames', eventNames);
  if (release.duplexFailsBufferedWrites)
    defineValue(stream.Duplex.prototype, 'destroy', stream.Writable.prototype.destroy);
  if (!release.hasIndexedPairs) Reflect.deleteProperty(stream.Readable.prototype, 'asIndexedPairs');
  if (!release.finishedHoldsPromiseForm) Reflect.deleteProperty(stream.finished, 'finished');
  Object.assign(stream, {
    _isArrayBufferView: ArrayBuffer.isView,
    duplexPair: (options?: Options) => require<typeof import('./duplex_pair')>('./duplex_pair').duplexPair(options),
  });
}
