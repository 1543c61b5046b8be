// fs.ReadStream and fs.WriteStream, from Node 18 on.

import fs from '../../fs';
import { finished, Readable, Writable } from '../../stream';
import { Buffer } from '../buffer/class';
import { invalidArgType } from '../errors';
import { then } from '../promises';
import { streamError } from '../stream/errors';
import type { Done } from '../stream/types';
import { nextTick } from '../ticks';
import { deprecate } from '../util/deprecate';
import { validateFunction } from '../validate';
import { type Options, switchOf, toFd, toPath } from './arguments';
import { FileHandle, hold, letGo } from './file_handle';
import { release } from './release';
import { type FileStream, leftToRead, type Range, readChunk, setPath, setRange, setStart } from './stream_setup';
import { streamClass } from './stream_setup';

/** The `fs` module, or what stands for it. */
const system = Symbol('kFs');
const isBusy = Symbol('kIsPerformingIO');
const idle = Symbol('kIoDone');

type System = Record<string, Callback>;
interface Members extends FileStream {
  [system]: System;
  [isBusy]: boolean;
  flush?: boolean;
  open?: Callback;
  close(callback?: unknown): void;
}
type Either = (Readable | Writable) & Members;
type Reader = Readable & Members & Range;
type Writer = Writable & Members & { bytesWritten: number; autoClose: boolean };

function systemOf(handle: FileHandle): System {
  const through =
    (method: string) =>
    (_fd: number, ...args: unknown[]) => {
      const callback = args.pop() as Callback;
      if (method === 'close') handle[letGo]();
      const promise = (handle as unknown as System)[method](...args) as Promise<object | undefined>;
      then(promise, (result) => callback(null, ...Object.values(result ?? {})), callback);
    };
  const [read, write, writev, fsync, close] = ['read', 'write', 'writev', 'sync', 'close'].map(through);
  return { read, write, writev, fsync, close };
}

function attach(stream: Either, path: unknown, options: Options, usualFlags: string): void {
  const { fd } = options;
  stream.fd = null;
  stream[system] = options.fs || fs;
  stream[isBusy] = false;
  if (fd instanceof FileHandle) {
    if (options.fs) throw streamError('ERR_METHOD_NOT_IMPLEMENTED', 'FileHandle with fs');
    stream[system] = systemOf(fd);
    fd[hold]();
    fd.on('close', () => stream.close());
    stream.fd = toFd(fd.fd);
  } else if (typeof fd === 'number') {
    stream.fd = toFd(fd);
  } else if (fd === undefined || fd === null) {
    validateFunction(stream[system].open, 'options.fs.open');
    setPath(stream, path, options, usualFlags);
    toPath(stream.path);
  } else {
    throw invalidArgType('options.fd', 'of type number or an instance of FileHandle', fd);
  }
  options.autoDestroy = options.autoClose === undefined ? true : options.autoClose;
  if (options.autoDestroy) validateFunction(stream[system].close, 'options.fs.close');
}

const ownOpeners = new Set<unknown>([undefined]);

function opener(className: string): object {
  const open = deprecate(() => {}, `${className}.prototype.open() is deprecated`, 'DEP0135');
  ownOpeners.add(open);
  return release.streamsHaveOpenMethod ? { open } : {};
}

/** graceful-fs and its like open the file themselves, and tell how it went by an event. */
function openByOverride(stream: Either, done: Done): void {
  const { emit } = stream;
  stream.emit = (name, ...args) => {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      done(name === 'error' ? args[0] : undefined);
    }
    return name !== 'error' && emit.call(stream, name, ...args);
  };
  stream.open?.();
}

function closeFile(stream: Either, error: unknown, done: Done): void {
  const close = (flushError?: unknown) => {
    stream[system].close(stream.fd, (closeError: unknown) => done(closeError || error || flushError));
    stream.fd = null;
  };
  if (!stream.fd) done(error);
  else if (stream.flush) stream[system].fsync(stream.fd, close);
  else close();
}

const shared = {
  _construct(this: Either, done: Done): void {
    if (typeof this.fd === 'number') return done();
    if (!ownOpeners.has(this.open)) return openByOverride(this, done);
    this[system].open(this.path, this.flags, this.mode, (error: unknown, fd: number) => {
      if (error) return done(error);
      this.fd = fd;
      done();
      this.emit('open', fd);
      this.emit('ready');
    });
  },

  // A descriptor must not be closed, and perhaps reused, under a request.
  _destroy(this: Either, error: unknown, done: Done): void {
    if (this[isBusy]) this.once(idle, (lateError) => closeFile(this, error || lateError, done));
    else closeFile(this, error, done);
  },
};

function setUpReader(stream: Reader, path: unknown, options: Options): void {
  attach(stream, path, options, 'r');
  validateFunction(stream[system].read, 'options.fs.read');
  setRange(stream, options);
  Readable.call(stream, { ...options, highWaterMark: options.highWaterMark ?? readChunk });
}

function failReading(stream: Reader, error: unknown): void {
  require<Record<string, Callback>>('readable-stream/lib/internal/streams/destroy').errorOrDestroy(stream, error);
}

export const ReadStream = streamClass<Reader>('ReadStream', Readable, setUpReader, {
  ...shared,
  ...opener('ReadStream'),

  get autoClose() {
    return this._readableState.autoDestroy;
  },
  set autoClose(value) {
    this._readableState.autoDestroy = value;
  },

  _read(wanted: number) {
    const size = Math.min(wanted, leftToRead(this));
    if (size <= 0) return void this.push(null);
    this[isBusy] = true;
    const took = (error: unknown, count: number, chunk: Buffer) => {
      this[isBusy] = false;
      if (this.destroyed) return void this.emit(idle, error);
      if (error) return failReading(this, error);
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(count === 0 ? null : count < chunk.length ? Buffer.from(chunk.subarray(0, count)) : chunk);
    };
    this[system].read(this.fd, Buffer.allocUnsafeSlow(size), 0, size, this.pos, took);
  },

  close(callback: unknown) {
    if (typeof callback === 'function') finished(this, callback as Callback);
    this.destroy();
  },
});

function setUpWriter(stream: Writer, path: unknown, options: Options): void {
  attach(stream, path, options, 'w');
  const { write, writev } = stream[system];
  if (write || !writev) validateFunction(write, 'options.fs.write');
  Object.assign(stream, !write && { _write: null }, !writev && { _writev: null });
  if (release.takesFlush) stream.flush = switchOf({ flush: options.flush ?? false }, 'flush');
  setStart(stream, options);
  stream.bytesWritten = 0;
  Writable.call(stream, { ...options, decodeStrings: true });
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
}

function writeChunks(stream: Writer, method: 'write' | 'writev', all: Buffer[], done: Done): void {
  const sizeOf = (chunks: Buffer[]) => chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const send = (chunks: Buffer[], position?: number) => {
    const wrote = (given: unknown, count: number) => {
      const isCut = stream.destroyed && release.streamWritesFailOnceDestroyed;
      const error = given || (isCut ? streamError('ERR_STREAM_DESTROYED', method) : undefined);
      if (!error) stream.bytesWritten += count;
      if (!error && count < sizeOf(chunks)) {
        return send(
          [Buffer.concat(chunks).subarray(count) as Buffer],
          position === undefined ? position : position + count,
        );
      }
      stream[isBusy] = false;
      const { destroyed } = stream;
      done(error);
      if (destroyed) stream.emit(idle, error);
    };
    if (method === 'write') stream[system].write(stream.fd, chunks[0], 0, chunks[0].length, position, wrote);
    else stream[system].writev(stream.fd, chunks, position, wrote);
  };
  stream[isBusy] = true;
  send(all, stream.pos);
  if (stream.pos !== undefined) stream.pos += sizeOf(all);
}

export const WriteStream = streamClass<Writer>('WriteStream', Writable, setUpWriter, {
  ...shared,
  ...opener('WriteStream'),
  destroySoon: Writable.prototype.end,

  get autoClose() {
    return this._writableState.autoDestroy;
  },
  set autoClose(value) {
    this._writableState.autoDestroy = value;
  },

  _write(chunk: Buffer, _encoding: string, done: Done) {
    writeChunks(this, 'write', [chunk], done);
  },

  _writev(writes: { chunk: Buffer }[], done: Done) {
    const chunks = writes.map(({ chunk }) => chunk);
    writeChunks(this, 'writev', chunks, done);
  },

  close(callback?: Callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },
});
