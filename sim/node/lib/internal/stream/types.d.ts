// The stream classes, as far as the library itself uses them.
import type { Emitter } from '../../events';

/* eslint-disable @typescript-eslint/no-explicit-any -- chunks, options and states are whatever the program made them */
export type Options = Record<string, any>;
export type Done = (error?: any, result?: any) => void;

export interface Stream extends Emitter {
  destroyed: boolean;
  readonly closed: boolean;
  readonly errored: unknown;
  destroy(error?: unknown, done?: Callback): this;
  pipe<Target>(target: Target, options?: Options): Target;
  _construct?(done: Done): void;
  _destroy(error: any, done: Done): void;
  _undestroy(): void;
}

export interface Readable extends Stream, AsyncIterable<any> {
  _readableState: Options;
  readable: boolean;
  readableFlowing: boolean | null;
  readonly readableAborted: boolean;
  readonly readableDidRead: boolean;
  readonly readableEncoding: string | null;
  readonly readableEnded: boolean;
  readonly readableHighWaterMark: number;
  readonly readableLength: number;
  readonly readableObjectMode: boolean;
  read(size?: number): any;
  push(chunk: unknown, encoding?: string): boolean;
  unshift(chunk: unknown, encoding?: string): void;
  setEncoding(encoding: string): this;
  pause(): this;
  resume(): this;
  isPaused(): boolean;
  unpipe(target?: unknown): this;
  _read(size: number): void;
}

export interface Writable extends Stream {
  _writableState: Options;
  writable: boolean;
  readonly writableCorked: number;
  readonly writableEnded: boolean;
  readonly writableFinished: boolean;
  readonly writableHighWaterMark: number;
  readonly writableLength: number;
  readonly writableNeedDrain: boolean;
  write(chunk: any, encoding?: any, done?: any): boolean;
  end(chunk?: any, encoding?: any, done?: any): this;
  cork(): void;
  uncork(): void;
  setDefaultEncoding(encoding: string): this;
  _write(chunk: any, encoding: string, done: Done): void;
  _writev?(chunks: { chunk: any; encoding: string }[], done: Done): void;
  _final?(done: Done): void;
}

export interface Duplex extends Readable, Writable {
  allowHalfOpen: boolean;
}

export interface Transform extends Duplex {
  _transform(chunk: any, encoding: string, done: Done): void;
  _flush?(done: Done): void;
}

/** These can be extended, or called on an object as before there were classes. */
export interface Class<Instance> {
  new (options?: Options): Instance;
  (this: object, options?: Options): void;
  prototype: Instance;
}

export interface StreamModule extends Class<Stream> {
  Stream: StreamModule;
  Readable: Class<Readable> & { from(source: unknown, options?: Options): Readable };
  Writable: Class<Writable>;
  Duplex: Class<Duplex>;
  Transform: Class<Transform>;
  PassThrough: Class<Transform>;
  finished(stream: unknown, options: Options | Callback, done?: Callback): () => void;
  pipeline(...streamsAndCallback: unknown[]): unknown;
  destroy(stream: unknown, error?: unknown): void;
  compose(...streams: unknown[]): Duplex;
  addAbortSignal<Target>(signal: unknown, stream: Target): Target;
  getDefaultHighWaterMark(objectMode?: boolean): number;
  promises: object;
}
