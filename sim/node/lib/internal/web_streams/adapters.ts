// `toWeb` and `fromWeb` of Node's streams.

import * as streams from '../../stream';
import { Buffer } from '../buffer/class';
import { AbortError, invalidArgType } from '../errors';
import { allOf, delayed, resolved, then } from '../promises';
import { refuse } from '../refuse';
import { streamError } from '../stream/errors';
import { nextTick } from '../ticks';
import { validateObject } from '../validate';
import { ByteLengthQueuingStrategy, ReadableStream, WritableStream } from '../web_streams';
import { release, requireKnownTurns } from './slots';

requireKnownTurns('converting between a stream and a web stream');

// Any of Node's streams, or a look-alike such as an HTTP response.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Stream = any;
type Options = Record<string, unknown>;
type Done = (error?: unknown) => void;

const { Readable, Writable, Duplex, finished, destroy, isDestroyed, isReadable, isWritable }: Stream = {
  ...streams,
  ...require<object>('readable-stream/lib/internal/streams/utils'),
};
const ignore = (): void => {};

/** From then on, the web stream reports the errors. */
function whenOver(stream: Stream, done: Done): void {
  const stop = finished(stream, (error?: { code?: string }) => {
    stop();
    stream.on('error', ignore);
    done(error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError({ cause: error }) : error);
  });
}

export function newReadableStreamFromStreamReadable(stream: Stream, options: Options = {}): ReadableStream {
  if (typeof stream?._readableState !== 'object') throw invalidArgType('streamReadable', 'a stream.Readable', stream);
  if (options.type !== undefined) refuse('the type option of toWeb');
  if (isDestroyed(stream) || !isReadable(stream)) {
    const over = new ReadableStream();
    void over.cancel();
    return over;
  }
  const { readableObjectMode: holdsObjects, readableHighWaterMark: highWaterMark } = stream;
  const countsBytes = !holdsObjects && release.measuresBytes;
  let controller: { desiredSize: number | null; enqueue: Done; error: Done; close(): void };
  let isCancelled = false;
  stream.pause();
  whenOver(stream, (error) => (error ? controller.error(error) : isCancelled || controller.close()));
  stream.on('data', (chunk: Uint8Array) => {
    controller.enqueue(!holdsObjects && Buffer.isBuffer(chunk) ? new Uint8Array(chunk) : chunk);
    if (controller.desiredSize! <= 0) stream.pause();
  });
  return new ReadableStream<unknown>(
    {
      start: (given) => void (controller = given),
      pull: () => void stream.resume(),
      cancel(reason) {
        isCancelled = true;
        destroy(stream, reason);
      },
    },
    (options.strategy ??
      (countsBytes ? new ByteLengthQueuingStrategy({ highWaterMark }) : { highWaterMark })) as object,
  );
}

export function newWritableStreamFromStreamWritable(stream: Stream): WritableStream {
  if (typeof stream?.write !== 'function') throw invalidArgType('streamWritable', 'a stream.Writable', stream);
  if (isDestroyed(stream) || !isWritable(stream)) {
    const over = new WritableStream();
    void over.close();
    return over;
  }
  type Wait = { resolve(): void; reject: Done };
  let controller: { error: Done };
  let draining: Wait | undefined;
  let closing: Wait | undefined;
  whenOver(stream, (error) => {
    if (!error) return closing ? closing.resolve() : controller.error(new AbortError());
    draining?.reject(error);
    closing?.reject(error);
    controller.error(error);
  });
  stream.on('drain', () => draining?.resolve());
  return new WritableStream(
    {
      start: (given) => void (controller = given),
      write(chunk) {
        const data = chunk instanceof ArrayBuffer && !stream.writableObjectMode ? new Uint8Array(chunk) : chunk;
        if (!stream.writableNeedDrain && stream.write(data)) return undefined;
        // As long as Node's guarded form of `finally`.
        return delayed(new Promise<void>((resolve, reject) => (draining = { resolve, reject })), 5);
      },
      abort: (reason) => void destroy(stream, reason),
      close() {
        if (stream.writableEnded) return resolved();
        const closed = new Promise<void>((resolve, reject) => (closing = { resolve, reject }));
        stream.end();
        return closed;
      },
    },
    { highWaterMark: stream.writableHighWaterMark },
  );
}

/** What the program's listeners throw must not end up in a promise. */
function reportDestroyed(callback: Done, error: unknown): void {
  try {
    callback(error);
  } catch (thrown) {
    nextTick(() => {
      throw thrown;
    });
  }
}

export function newStreamReadableFromReadableStream(source: unknown, options: Options = {}): Stream {
  if (!(source instanceof ReadableStream)) {
    throw invalidArgType('readableStream', 'an instance of ReadableStream', source);
  }
  validateObject(options, 'options');
  const { objectMode, highWaterMark, encoding, signal } = options;
  const reader = source.getReader();
  let isOver = false;
  const fail = (error: unknown) => void destroy(stream, error);
  const stream = new Readable({
    ...{ objectMode, highWaterMark, encoding, signal },
    read: () => void then(reader.read(), ({ done, value }) => void stream.push(done ? null : value), fail),
    destroy(error: unknown, callback: Done) {
      const report = () => reportDestroyed(callback, error);
      if (isOver) report();
      else then(reader.cancel(error), report, report);
    },
  });
  then(
    reader.closed,
    () => void (isOver = true),
    (error) => {
      isOver = true;
      fail(error);
    },
  );
  return stream;
}

export function newStreamWritableFromWritableStream(target: unknown, options: Options = {}): Stream {
  if (!(target instanceof WritableStream)) {
    throw invalidArgType('writableStream', 'an instance of WritableStream', target);
  }
  validateObject(options, 'options');
  const { objectMode, highWaterMark, decodeStrings, signal } = options;
  const writer = target.getWriter();
  let isOver = false;
  const guarded = (callback: Done) => (error?: unknown) => {
    try {
      callback(error);
    } catch (thrown) {
      destroy(stream, thrown);
    }
  };
  const whenReady = (send: () => Promise<void>, done: Done) =>
    void then(writer.ready, () => void then(send(), done, done), done);
  const stream = new Writable({
    ...{ objectMode, highWaterMark, decodeStrings, signal },
    write: (chunk: unknown, _: string, callback: Done) => whenReady(() => writer.write(chunk), guarded(callback)),
    writev(writes: { chunk: unknown }[], callback: Done) {
      if (!release.writevPassesChunks) refuse('several writes at once to Writable.fromWeb before Node 24');
      whenReady(() => allOf(writes.map(({ chunk }) => writer.write(chunk))), guarded(callback));
    },
    final(callback: Done) {
      if (!isOver) then(writer.close(), guarded(callback), guarded(callback));
    },
    destroy(error: unknown, callback: Done) {
      const report = () => reportDestroyed(callback, error);
      if (isOver) report();
      else then(error ? writer.abort(error) : writer.close(), report, report);
    },
  });
  then(
    writer.closed,
    () => {
      isOver = true;
      if (!stream.writableEnded) destroy(stream, streamError('ERR_STREAM_PREMATURE_CLOSE'));
    },
    (error) => {
      isOver = true;
      destroy(stream, error);
    },
  );
  return stream;
}

export function newReadableWritablePairFromDuplex(duplex: Stream): object {
  if (!(duplex instanceof Duplex)) throw invalidArgType('duplex', 'a stream.Duplex', duplex);
  return {
    writable: newWritableStreamFromStreamWritable(duplex),
    readable: newReadableStreamFromStreamReadable(duplex),
  };
}

export const newStreamDuplexFromReadableWritablePair = (): never => refuse('stream.Duplex.fromWeb');
