// Node 10's file streams. They open the file at once, and close it and say so by themselves.

import fs from '../../fs';
import { Buffer } from '../buffer/class';
import first from '../stream/first';
import type * as types from '../stream/types';
import { nextTick } from '../ticks';
import type { Options } from './arguments';
import { type FileStream, leftToRead, type Range, readChunk, setPath, setRange, setStart } from './stream_setup';
import { streamClass } from './stream_setup';

const { Readable, Writable } = first;

type Done = types.Done;
type Members = FileStream & { autoClose: boolean; closed: boolean; open(): void };
type Either = (types.Readable | types.Writable) & Members;
type Reader = types.Readable & Members & Range;
type Writer = types.Writable & Members & { bytesWritten: number };

const system = fs as unknown as Record<string, Callback>;

function attach(stream: Either, path: unknown, options: Options, usualFlags: string): void {
  setPath(stream, path, options, usualFlags);
  Object.assign(stream, { fd: options.fd ?? null, autoClose: options.autoClose ?? true, closed: false });
  if (stream.fd === null) stream.open();
}

function closeIfAutomatic(stream: Either): void {
  if (stream.autoClose) stream.destroy();
}

function fail(stream: Either, error: unknown): void {
  closeIfAutomatic(stream);
  stream.emit('error', error);
}

function whenOpen(stream: Either, action: () => void): void {
  if (typeof stream.fd === 'number') action();
  else stream.once('open', action);
}

const shared = {
  open(this: Either): void {
    system.open(this.path, this.flags, this.mode, (error: unknown, fd: number) => {
      if (error) return fail(this, error);
      this.fd = fd;
      this.emit('open', fd);
      this.emit('ready');
      if ('read' in this) this.read();
    });
  },

  _destroy(this: Either, error: unknown, done: Done): void {
    const wasOpen = typeof this.fd === 'number';
    whenOpen(this, () =>
      system.close(this.fd, (closeError: unknown) => {
        done(closeError || error);
        Object.assign(this, { closed: true });
        if (!closeError && !error) this.emit('close');
      }),
    );
    if (wasOpen) this.fd = null;
  },
};

function setUpReader(stream: Reader, path: unknown, options: Options): void {
  Readable.call(stream, { ...options, highWaterMark: options.highWaterMark ?? readChunk, emitClose: false });
  setRange(stream, options);
  attach(stream, path, options, 'r');
  stream.on('end', () => closeIfAutomatic(stream));
}

// All streams read into one block, so a read may get only what is left of it.
let roomInBlock = 0;
const leastRoom = 128;
const spareRooms: number[] = [];

export const ReadStream = streamClass<Reader>('ReadStream', Readable, setUpReader, {
  ...shared,

  _read(wanted: number) {
    whenOpen(this, () => {
      if (this.destroyed) return;
      if (roomInBlock < leastRoom) roomInBlock = spareRooms.pop() ?? this.readableHighWaterMark;
      const size = Math.min(roomInBlock, wanted, leftToRead(this));
      if (size <= 0) return void this.push(null);
      const roomAfter = (roomInBlock -= size);
      system.read(this.fd, Buffer.alloc(size), 0, size, this.pos, (error: unknown, count: number, chunk: Buffer) => {
        if (error) return fail(this, error);
        if (roomInBlock === roomAfter) roomInBlock += size - count;
        else if (size - count > leastRoom) spareRooms.push(size - count);
        this.bytesRead += count;
        this.push(count > 0 ? chunk.subarray(0, count) : null);
      });
      if (this.pos !== undefined) this.pos += size;
    });
  },

  close(callback?: Callback) {
    this.destroy(null, callback);
  },
});

function setUpWriter(stream: Writer, path: unknown, options: Options): void {
  Writable.call(stream, { ...options, emitClose: false });
  setStart(stream, options);
  stream.bytesWritten = 0;
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
  attach(stream, path, options, 'w');
}

function writeBytes(stream: Writer, bytes: Buffer, done: Done): void {
  whenOpen(stream, () => {
    system.write(stream.fd, bytes, 0, bytes.length, stream.pos, (error: unknown, count: number) => {
      if (error) closeIfAutomatic(stream);
      stream.bytesWritten += count;
      done(error ?? undefined);
    });
    if (stream.pos !== undefined) stream.pos += bytes.length;
  });
}

export const WriteStream = streamClass<Writer>('WriteStream', Writable, setUpWriter, {
  ...shared,
  destroySoon: Writable.prototype.end,

  _write(chunk: Buffer, _encoding: string, done: Done) {
    writeBytes(this, chunk, done);
  },

  _writev(writes: { chunk: Buffer }[], done: Done) {
    writeBytes(this, Buffer.concat(writes.map(({ chunk }) => chunk)), done);
  },

  _final(done: Done) {
    closeIfAutomatic(this);
    done();
  },

  close(callback?: Callback) {
    if (callback && this.closed) return nextTick(callback);
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', () => this.destroy());
    this.end();
  },
});
