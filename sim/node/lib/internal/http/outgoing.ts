// What ClientRequest and ServerResponse share. It is not a Writable: it frames what it is given, and writes to its
// connection, or to a queue while it has none. The members that begin with `_` are Node's, and packages use them.

import { getDefaultHighWaterMark } from '../../stream';
import { isUint8Array } from '../buffer/bytes';
import { Buffer } from '../buffer/class';
import { classic } from '../classic';
import { codedError, invalidArgType } from '../errors';
import { streamError } from '../stream/errors';
import { nextTick } from '../ticks';
import { validateCharacters, validateHeaderName } from './errors';
import { type Field, fieldsOf, linesOf, renderLines, storeHead } from './head';
import { HeaderMethods, outHeaders } from './header_methods';
import { release } from './release';
import { corksOf, isFull, Stream, type Wire } from './wire';

export type Bytes = Uint8Array;
type Chunk = string | Bytes;
type Encoding = string | null | undefined;

interface Write {
  data: Chunk;
  encoding: Encoding;
  callback?: Callback | null;
}

export interface OutgoingOptions {
  highWaterMark?: number;
  rejectNonStandardBodyWrites?: boolean;
}

interface Hidden extends OutgoingOptions {
  highWaterMark: number;
  wire: Wire | null;
  corks: number;
  /** Writes that will go as one chunk when the last cork is out. */
  held: Write[];
  heldLength: number;
  bodyLength: number;
  needsDrain: boolean;
  error: unknown;
  hasFinished: boolean;
  endCallbacks: Callback[];
  uniqueHeaders?: Set<string>;
}

export const hidden = Symbol('state');

const lengthOf = (chunk: Chunk, encoding: Encoding): number =>
  typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding ?? undefined) : chunk.length;

export const nameSet = (names: unknown): Set<string> | undefined =>
  Array.isArray(names) ? new Set(names.map((name: string) => name.toLowerCase())) : undefined;

function reportWriteAfterEnd(message: Shape, callback?: Callback): void {
  const error = streamError('ERR_STREAM_WRITE_AFTER_END');
  nextTick(() => {
    callback?.(error);
    if (!message.destroyed) message.emit('error', error);
  });
}

function checkLength(message: Shape, length: number, isAll: boolean): void {
  const stated = message._contentLength;
  if (!message.strictContentLength || stated === null || !message._hasBody || message.chunkedEncoding) return;
  if (isAll ? length === stated : length <= stated) return;
  const text = `Response body's content-length of ${length} byte(s) does not match the content-length of ${stated} byte(s) set in header`;
  throw codedError(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', text);
}

function sendChunk(message: Shape, writes: Write[], length: number): boolean {
  message._send(`${length.toString(16)}\r\n`, 'latin1');
  for (const { data, encoding } of writes) message._send(data, encoding);
  return message._send('\r\n', 'latin1', (error) => writes.forEach(({ callback }) => callback?.(error)));
}

function sendHeld(message: Shape): void {
  const state = message[hidden];
  const { held, heldLength } = state;
  Object.assign(state, { held: [], heldLength: 0 });
  if (held.length > 0) sendChunk(message, held, heldLength);
}

/** Everything that is written before the next tick leaves in one packet. */
function corkUntilTick(message: Shape): void {
  const wire = message.socket;
  if (!wire || corksOf(wire) > 0) return;
  const corked = release.writeCorksMessage ? message : wire;
  corked.cork();
  nextTick(() => (corked === wire || message.writableCorked > 0) && corked.uncork());
}

function writeBody(message: Shape, write: Write, isLast: boolean): boolean {
  const { data, encoding, callback } = write;
  const state = message[hidden];
  if (data === null) throw streamError('ERR_STREAM_NULL_VALUES');
  if (typeof data !== 'string' && !isUint8Array(data)) {
    throw invalidArgType('chunk', 'of type string or an instance of Buffer or Uint8Array', data);
  }
  if (message.destroyed) {
    const error = message.finished ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED';
    nextTick(() => callback?.(streamError(error, 'write')));
    return false;
  }
  if (message.finished) {
    reportWriteAfterEnd(message, callback ?? undefined);
    return false;
  }

  const length = lengthOf(data, encoding);
  checkLength(message, state.bodyLength + length, isLast);
  state.bodyLength += length;
  if (!message._header) {
    if (isLast) message._contentLength = length;
    message._implicitHeader();
  }
  if (!message._hasBody) {
    if (state.rejectNonStandardBodyWrites) {
      const text = 'Adding content for this request method or response status is not allowed.';
      throw codedError(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
    }
    nextTick(() => callback?.());
    return true;
  }

  if (!isLast) corkUntilTick(message);
  if (!message.chunkedEncoding || length === 0) return message._send(data, encoding, callback);
  const isHeld = state.corks > 0 && release.corkJoinsChunks && (message._headerSent || release.writeCorksMessage);
  if (!isHeld) return sendChunk(message, [write], length);
  state.held.push(write);
  state.heldLength += length;
  return (release.writeCorksMessage ? message.writableLength : state.heldLength) < state.highWaterMark;
}

function reportFinish(message: Shape, writeError: unknown): void {
  const state = message[hidden];
  if (release.endCallbacksPrecedeFinish) {
    const wire = message.socket;
    const error =
      writeError || state.error || wire?.errored || (wire?._hadError && streamError('ERR_STREAM_DESTROYED', 'end'));
    state.hasFinished = !error;
    for (const callback of state.endCallbacks.splice(0)) callback(error || null);
    if (error) return;
  }
  if (!message.socket?._hadError) message.emit('finish');
}

function callWhenFinished(message: Shape, callback?: Callback): void {
  if (!callback) return;
  if (message.writableFinished) callback(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
  else if (release.endCallbacksPrecedeFinish) message[hidden].endCallbacks.push(callback);
  else message.once('finish', callback);
}

function sendQueue(message: Shape, wire: Wire): void {
  if (message.outputData.length === 0) return;
  wire.cork();
  for (const { data, encoding, callback } of message.outputData.splice(0)) wire.write(data, encoding, callback);
  wire.uncork();
  message._onPendingData(-message.outputSize);
  message.outputSize = 0;
}

export function reportDrain(message: OutgoingMessage | null | undefined, mustBeEmpty = false): void {
  if (!message?.[hidden]?.needsDrain || message.finished || (mustBeEmpty && message.writableLength > 0)) return;
  message[hidden].needsDrain = false;
  message.emit('drain');
}

export function reportClose(message: OutgoingMessage): void {
  if (message._closed) return;
  message.destroyed = message._closed = true;
  message.emit('close');
}

const callbackAmong = (...values: unknown[]) =>
  values.find((value) => typeof value === 'function') as Callback | undefined;

class Shape extends HeaderMethods {
  declare [hidden]: Hidden;
  declare outputData: Write[];
  declare outputSize: number;
  declare finished: boolean;
  declare chunkedEncoding: boolean;
  declare useChunkedEncodingByDefault: boolean;
  declare shouldKeepAlive: boolean;
  declare maxRequestsOnConnectionReached: boolean;
  declare strictContentLength: boolean;
  declare statusCode?: number;
  declare agent?: unknown;
  /** The connection closes after this message. */
  declare _last: boolean;
  declare _contentLength: number | null;
  declare _hasBody: boolean;
  declare _trailer: string;
  declare _headerSent: boolean;
  declare _closed: boolean;
  declare _keepAliveTimeout: number;
  declare _maxRequestsPerSocket?: number;
  declare _onPendingData: (growth: number) => void;

  get socket(): Wire | null {
    return this[hidden].wire;
  }
  set socket(wire: Wire | null) {
    const state = this[hidden];
    for (let count = 0; count < state.corks; count++) {
      wire?.cork();
      state.wire?.uncork();
    }
    state.wire = wire;
  }

  get connection(): Wire | null {
    return this.socket;
  }
  set connection(wire: Wire | null) {
    this.socket = wire;
  }

  get writableEnded(): boolean {
    return this.finished;
  }
  get writableFinished(): boolean {
    if (release.endCallbacksPrecedeFinish) return this[hidden].hasFinished;
    return this.finished && this.writableLength === 0;
  }
  get writableLength(): number {
    return this.outputSize + this[hidden].heldLength + (this.socket?.writableLength ?? 0);
  }
  get writableHighWaterMark(): number {
    return this.socket?.writableHighWaterMark ?? this[hidden].highWaterMark;
  }
  get writableCorked(): number {
    return this[hidden].corks;
  }
  get writableNeedDrain(): boolean {
    return this[hidden].needsDrain && !this.destroyed && !this.finished;
  }
  get writableObjectMode(): boolean {
    return false;
  }
  override get closed(): boolean {
    return this._closed;
  }
  override get errored(): unknown {
    return this[hidden].error;
  }

  write(data: Chunk, encoding?: Encoding | Callback, callback?: Callback): boolean {
    const write = {
      data,
      encoding: typeof encoding === 'function' ? null : encoding,
      callback: callbackAmong(encoding, callback),
    };
    const hasRoom = writeBody(this, write, false);
    if (!hasRoom) this[hidden].needsDrain = true;
    return hasRoom;
  }

  end(chunk?: Chunk | Callback, encoding?: Encoding | Callback, lastArgument?: Callback): this {
    const callback = callbackAmong(chunk, encoding, lastArgument);
    const data = typeof chunk === 'function' ? undefined : chunk;
    const state = this[hidden];
    if (this.finished) {
      if (!release.messagesDestroyThemselves) return this;
      if (!data) callWhenFinished(this, callback);
      else if (!this.destroyed) reportWriteAfterEnd(this, callback);
      return this;
    }

    this.socket?.cork();
    if (data) {
      writeBody(this, { data, encoding: typeof encoding === 'function' ? null : encoding }, true);
    } else if (!this._header) {
      this._contentLength = 0;
      this._implicitHeader();
    }
    callWhenFinished(this, callback);
    checkLength(this, state.bodyLength, true);
    sendHeld(this);

    const finish = (error?: unknown) => reportFinish(this, error);
    if (this._hasBody && this.chunkedEncoding) this._send(`0\r\n${this._trailer}\r\n`, 'latin1', finish);
    else if (data || !this._headerSent || this.writableLength > 0) this._send('', 'latin1', finish);
    else nextTick(finish);

    const wire = this.socket;
    for (let corks = corksOf(wire); corks > 0; corks--) wire!.uncork();
    state.corks = 0;
    this.finished = true;
    if (this.outputData.length === 0 && wire?._httpMessage === this) this._finish();
    return this;
  }

  cork(): void {
    this[hidden].corks++;
    this.socket?.cork();
  }

  uncork(): void {
    const state = this[hidden];
    if (state.corks > 0) state.corks--;
    const releases = state.corks === 0 && state.held.length > 0;
    if (releases) sendHeld(this);
    this.socket?.uncork();
    if (releases && release.writeCorksMessage) reportDrain(this, true);
  }

  flushHeaders(): void {
    if (!this._header) this._implicitHeader();
    this._send('');
  }

  addTrailers(trailers: unknown): void {
    const fields = fieldsOf(trailers);
    for (const [name, value] of fields) {
      validateHeaderName(name, 'Trailer name');
      validateCharacters(value, `trailer content ["${name}"]`);
    }
    this._trailer = renderLines(linesOf(fields, this[hidden].uniqueHeaders));
  }

  setTimeout(ms: number, listener?: Callback): this {
    if (listener) this.on('timeout', listener);
    withSocket(this, (wire) => wire.setTimeout!(ms));
    return this;
  }

  override destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this[hidden].error = error;
    if (!this.socket && release.destroyNeedsNoSocket) nextTick(reportClose, this);
    else withSocket(this, (wire) => wire.destroy(error));
    return this;
  }

  override pipe(): never {
    return void this.emit('error', streamError('ERR_STREAM_CANNOT_PIPE')) as never;
  }

  [Symbol.for('nodejs.rejection')](error: unknown): void {
    this.destroy(error);
  }

  _implicitHeader(): void {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_implicitHeader()');
  }

  _storeHeader(firstLine: string, fields: Field[]): void {
    storeHead(this, firstLine, linesOf(fields, this[hidden].uniqueHeaders));
  }

  /** Sends the head first, if it has not gone yet. */
  _send(data: Chunk, encoding?: Encoding, callback?: Callback | null): boolean {
    if (this._headerSent || this._header === null) return this._writeRaw(data, encoding, callback);
    this._headerSent = true;
    const isJoinable = typeof data === 'string' && (!encoding || encoding === 'utf8' || encoding === 'latin1');
    if (isJoinable) return this._writeRaw(this._header + data, encoding, callback);
    enqueue(this, { data: this._header, encoding: 'latin1' });
    return this._writeRaw(data, encoding, callback);
  }

  _writeRaw(data: Chunk, encoding?: Encoding, callback?: Callback | null): boolean {
    const wire = this.socket;
    if (wire?.destroyed) return false;
    if (wire?._httpMessage !== this || !wire.writable) return enqueue(this, { data, encoding, callback });
    sendQueue(this, wire);
    return wire.write(data, encoding, callback);
  }

  /** For when the message gets its connection. */
  _flush(): void {
    const wire = this.socket;
    if (!wire?.writable) return;
    sendQueue(this, wire);
    if (this.finished) this._finish();
    else if (!isFull(wire)) reportDrain(this);
  }

  _finish(): void {
    this.emit('prefinish');
  }
}

function enqueue(message: Shape, write: Write): boolean {
  message.outputData.push(write);
  message.outputSize += write.data.length;
  message._onPendingData(write.data.length);
  return release.messagesDestroyThemselves && message.outputSize < message[hidden].highWaterMark;
}

export function withSocket(message: OutgoingMessage, action: (wire: Wire) => unknown): void {
  if (message.socket) action(message.socket);
  else message.once('socket', action);
}

export type OutgoingMessage = Shape;
export const OutgoingMessage = classic('OutgoingMessage', Shape, function (options?: OutgoingOptions) {
  Stream.call(this);
  const state: Hidden = {
    highWaterMark: options?.highWaterMark ?? getDefaultHighWaterMark(),
    rejectNonStandardBodyWrites: options?.rejectNonStandardBodyWrites,
    wire: null,
    corks: 0,
    held: [],
    heldLength: 0,
    bodyLength: 0,
    needsDrain: false,
    error: null,
    hasFinished: false,
    endCallbacks: [],
  };
  Object.assign(this, {
    outputData: [],
    outputSize: 0,
    writable: true,
    destroyed: false,
    _last: false,
    chunkedEncoding: false,
    shouldKeepAlive: true,
    maxRequestsOnConnectionReached: false,
    useChunkedEncodingByDefault: true,
    sendDate: false,
    _removedConnection: false,
    _removedContLen: false,
    _removedTE: false,
    strictContentLength: false,
    _contentLength: null,
    _hasBody: true,
    _trailer: '',
    finished: false,
    _headerSent: false,
    _closed: false,
    _header: null,
    _keepAliveTimeout: 0,
    _onPendingData() {},
    [outHeaders]: null,
    [hidden]: state,
  });
});
