// A request as a server sees it, or a response as a client does.

import { finished } from '../../stream';
import type { Done } from '../stream/types';
import type { AbortSignal } from '../abort';
import { classic } from '../classic';
import { major } from '../profile';
import { defineValue } from '../surface';
import { nextTick } from '../ticks';
import type { OutgoingMessage } from './outgoing';
import { release } from './release';
import { keepReading, Readable, type Wire } from './wire';

type Fields = Record<string, string | string[] | undefined>;

/** A repeat of one of these is dropped. */
const singleFields = new Set(
  `age authorization content-length content-type etag expires from host if-modified-since if-unmodified-since
   last-modified location max-forwards proxy-authorization referer retry-after server user-agent`.split(/\s+/),
);

function joinedFields(raw: string[], joinsAll: boolean): Fields {
  const fields: Fields = {};
  for (let index = 0; index < raw.length; index += 2) {
    const [name, value] = [raw[index].toLowerCase(), raw[index + 1]];
    const earlier = fields[name];
    if (name === 'set-cookie') ((fields[name] ??= []) as string[]).push(value);
    else if (typeof earlier !== 'string') fields[name] = value;
    else if (joinsAll || !singleFields.has(name)) fields[name] = earlier + (name === 'cookie' ? '; ' : ', ') + value;
  }
  return fields;
}

function distinctFields(raw: string[]): Fields {
  const fields: Record<string, string[]> = major >= 20 ? Object.create(null) : {};
  for (let index = 0; index < raw.length; index += 2) (fields[raw[index].toLowerCase()] ??= []).push(raw[index + 1]);
  return fields;
}

/** What is worked out when it is first asked for. */
export const derived = Symbol('derived');

class Shape extends Readable {
  declare socket: Wire | null;
  declare client: Wire | null;
  declare httpVersionMajor: number;
  declare httpVersionMinor: number;
  declare httpVersion: string;
  declare complete: boolean;
  declare rawHeaders: string[];
  declare rawTrailers: string[];
  declare joinDuplicateHeaders: boolean;
  declare aborted: boolean;
  declare upgrade: boolean;
  declare url: string;
  declare method: string;
  declare statusCode: number;
  declare statusMessage: string;
  declare req?: OutgoingMessage;
  declare _consuming: boolean;
  declare _dumped: boolean;
  declare headers: Fields;
  declare [derived]: Record<string, unknown>;

  get connection(): Wire | null {
    return this.socket;
  }
  set connection(wire: Wire | null) {
    this.socket = wire;
  }

  setTimeout(ms: number, listener?: Callback): this {
    if (listener) this.on('timeout', listener);
    this.socket!.setTimeout!(ms);
    return this;
  }

  override _read(): void {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    keepReading(this.socket);
  }

  /** Throws the rest of the body away. */
  _dump(): void {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    if (release.dumpSkipsFlowing && this.complete && !this.destroyed && this.readableLength === 0) this.read(0);
    else this.resume();
  }

  override _destroy(error: unknown, done: Done): void {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // Unlike other streams, a message keeps quiet about an error that nobody listens for.
    const finish = (cause: unknown) => nextTick(() => done(this.listenerCount('error') > 0 ? cause : undefined));
    const wire = this.socket;
    if (this.aborted && wire && !wire.destroyed) afterDestroying(wire, error, (cause) => finish(cause || error));
    else if (release.cleanEndClosesAtOnce && !error && !this.aborted) done();
    else finish(error);
  }
}

/** Destroys a connection, and then reports its error, if it had one of its own. */
export function afterDestroying(wire: Wire, error: unknown, report: (cause: unknown) => void): void {
  wire.destroy(error);
  const stopWatching = finished(wire, (cause?: { code?: string }) => {
    stopWatching();
    report(cause?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? undefined : cause);
  });
}

function signalOf(message: Shape): AbortSignal {
  const controller = new (require<typeof import('../abort')>('../abort').AbortController)();
  const abort = () => controller.abort();
  if (!release.signalOutlivesMessage) {
    if (message.destroyed) abort();
    else message.once('close', abort);
  } else if (!message[derived].isDone) {
    if (message.aborted || message.socket?.destroyed) abort();
    message.once('aborted', abort).socket?.once('close', abort);
    message[derived].stopWatching = () => message.socket?.removeListener('close', abort);
  }
  return controller.signal;
}

/** The exchange has ended well, so a later close of its connection aborts nothing. */
export function settleSignal(message: IncomingMessage): void {
  message[derived].isDone = true;
  (message[derived].stopWatching as (() => void) | undefined)?.();
}

const derivations: Record<string, (message: Shape) => unknown> = {
  headers: (message) => joinedFields(message.rawHeaders, message.joinDuplicateHeaders),
  trailers: (message) => joinedFields(message.rawTrailers, message.joinDuplicateHeaders),
  ...(major >= 18 && {
    headersDistinct: (message) => distinctFields(message.rawHeaders),
    trailersDistinct: (message) => distinctFields(message.rawTrailers),
  }),
  ...(major >= 24 && { signal: signalOf }),
};
for (const [name, derive] of Object.entries(derivations)) {
  Object.defineProperty(Shape.prototype, name, {
    configurable: true,
    get(this: Shape) {
      return ((this[derived] ??= {})[name] ??= derive(this));
    },
    set(this: Shape, value) {
      (this[derived] ??= {})[name] = value;
    },
  });
}

if (!release.messagesDestroyThemselves) {
  defineValue(Shape.prototype, 'destroy', function (this: Shape, error: unknown) {
    this.socket?.destroy(error);
  });
}

export type IncomingMessage = Shape;
export const IncomingMessage = classic('IncomingMessage', Shape, function (wire?: Wire | null) {
  Readable.call(this, { highWaterMark: wire?.readableHighWaterMark, autoDestroy: release.messagesDestroyThemselves });
  // So that nothing is read ahead before the program shows interest.
  this._readableState.readingMore = true;
  Object.assign(this, {
    socket: wire,
    httpVersionMajor: null,
    httpVersionMinor: null,
    httpVersion: null,
    complete: false,
    rawHeaders: [],
    rawTrailers: [],
    joinDuplicateHeaders: false,
    aborted: false,
    upgrade: null,
    url: '',
    method: null,
    statusCode: null,
    statusMessage: null,
    client: wire,
    _consuming: false,
    _dumped: false,
  });
  defineValue(this, derived, {}, false);
});
