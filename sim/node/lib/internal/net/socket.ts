import { codedError, invalidArgValue, outOfRange } from '../errors';
import { loadBuiltin } from '../modules/builtins';
import { refuse } from '../refuse';
import type { Done, Options, StreamModule } from '../stream/types';
import { nextTick } from '../ticks';
import { clearTimeout, setUnrefTimeout } from '../timers';
import { validateFunction, validateInteger, validateNumber, validateString } from '../validate';
import { keepAliveDelayOf, normalizeArguments } from './arguments';
import { connectTo, connectToHost } from './connect';
import { callError, errnos, netError } from './errors';
import { Handle } from './handle';
import { release } from './release';
import { derive } from '../classic';
import { inner } from './state';
import { attach, finish, type Piece, send, sizeOf, startReading } from './transfer';
import type * as types from './types';

export type Socket = types.Socket;

// The release's own, which for Node 10 is not the library's.
const { Duplex } = loadBuiltin('stream') as StreamModule;
const duplex = Duplex.prototype;

function readerFrom({ onread }: Options): types.SocketState['reader'] {
  if (!release.hasModernOptions || typeof onread?.callback !== 'function') return undefined;
  const { buffer, callback } = onread;
  if (typeof buffer === 'function') return { buffer: new Uint8Array(65536), next: buffer, callback };
  return buffer instanceof Uint8Array ? { buffer, callback } : undefined;
}

function checkOptions(options: Options): void {
  if (options.fd !== undefined) refuse('a socket on a file descriptor');
  if (options.handle && !(options.handle instanceof Handle)) refuse("a socket on a handle of the program's own");
  if (!release.hasModernOptions) return;
  for (const name of ['objectMode', 'readableObjectMode', 'writableObjectMode']) {
    if (options[name]) throw invalidArgValue(`options.${name}`, options[name], 'is not supported');
  }
  keepAliveDelayOf(options);
}

function becomeDuplex(socket: Socket, options: Options): void {
  const allowHalfOpen = Boolean(options.allowHalfOpen);
  const shared = { ...options, emitClose: false, decodeStrings: false };
  if (!release.managesOwnLife) return Duplex.call(socket, { ...shared, allowHalfOpen, autoDestroy: true });
  Duplex.call(socket, { readable: false, writable: false, ...shared, allowHalfOpen: true, autoDestroy: false });
  socket.allowHalfOpen = allowHalfOpen;
}

export const Socket = function Socket(this: Socket, given?: Options | number) {
  if (!(this instanceof Socket)) return Reflect.construct(Socket, [given]);
  const options: Options = typeof given === 'number' ? { fd: given } : { ...given };
  checkOptions(options);
  Object.assign(this, { connecting: false, _hadError: false, _handle: null, _parent: null, _host: null });
  const state: types.SocketState = {
    noDelay: release.hasModernOptions && Boolean(options.noDelay),
    typeOfService: options.typeOfService ?? 0,
    unsent: 0,
    waiting: 0,
    resets: false,
    reader: readerFrom(options),
    counts: { bytesRead: 0, bytesWritten: 0 },
  };
  Object.defineProperty(this, inner, { value: state, writable: true });
  becomeDuplex(this, options);
  Object.assign(this, { _sockname: null, server: null, _server: null });
  this.on('end', afterLastByte);
  if (!options.handle) return;
  attach(this, options.handle);
  if (options.pauseOnCreate) this.readableFlowing = false;
  else this.read(0);
} as unknown as types.Class<Socket>;

function afterLastByte(this: Socket): void {
  if (!this.allowHalfOpen) this.write = writeAfterEnd;
  if (!release.managesOwnLife) return;
  if (!this.allowHalfOpen && this.writable) this.end();
  if (!(this.readable || this.writable || this.destroyed || this.connecting || this.writableLength)) this.destroy();
}

function writeAfterEnd(this: Socket, chunk: unknown, encoding?: unknown, done?: unknown): boolean {
  if (!release.managesOwnLife && !this.writableEnded) return duplex.write.call(this, chunk, encoding, done);
  const callback = typeof encoding === 'function' ? encoding : done;
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  if (release.managesOwnLife) this.emit('error', error);
  if (typeof callback === 'function') nextTick(callback as Callback, error);
  if (!release.managesOwnLife) this.destroy(error);
  return false;
}

function toTimeout(ms: unknown): number {
  validateNumber(ms, 'msecs');
  if (ms < 0 || !Number.isFinite(ms)) throw outOfRange('msecs', 'a non-negative finite number', ms);
  return Math.min(ms, 2 ** 31 - 1);
}

/** With `onread`, no stream buffer fills up or empties, so the socket has to be told. */
const hasReader = (socket: Socket) => socket[inner].reader !== undefined && !socket.connecting;

const streaming = {
  _read(size: number) {
    if (this.pending) this.once('connect', () => this._read(size));
    else startReading(this);
  },
  _write(chunk: Piece['chunk'], encoding: string, done: Done) {
    send(this, [{ chunk, encoding }], done);
  },
  _writev(pieces: Piece[], done: Done) {
    send(this, pieces, done);
  },
  _final(done: Done) {
    finish(this, done);
  },
  read(size?: number) {
    if (hasReader(this)) startReading(this);
    return duplex.read.call(this, size);
  },
  pause() {
    if (hasReader(this)) this._handle?.setReading(false);
    return duplex.pause.call(this);
  },
  resume() {
    if (hasReader(this)) startReading(this);
    return duplex.resume.call(this);
  },
  end(chunk?: unknown, encoding?: unknown, done?: unknown) {
    duplex.end.call(this, chunk, encoding, done);
    return this;
  },
} satisfies ThisType<Socket>;

const living = {
  connect(...args: unknown[]) {
    const [options, callback] = normalizeArguments(args);
    if (callback) this.once('connect', callback);
    if (release.requiresPortOrPath && options.port === undefined && options.path == null) {
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    }
    if (this.write !== Socket.prototype.write) this.write = Socket.prototype.write;
    if (this.destroyed) this._handle = this._peername = null;
    if (!this._handle) attach(this, new Handle(options.path ? 'pipe' : 'socket'));
    this._unrefTimer();
    this.connecting = true;
    if (release.managesOwnLife) this.writable = true;
    if (options.path) {
      validateString(options.path, 'options.path');
      connectTo(this, { address: options.path });
    } else {
      connectToHost(this, options);
    }
    return this;
  },

  destroySoon() {
    if (this.writable) this.end();
    if (this._writableState.finished) this.destroy();
    else this.once('finish', this.destroy);
  },

  _destroy(error: unknown, done: Done) {
    const { _handle: handle, [inner]: state } = this;
    this.connecting = false;
    if (release.managesOwnLife) this.readable = this.writable = false;
    clearTimeout(state.timer);
    if (handle) {
      const cannotReset = state.resets && handle.isShuttingDown;
      handle.close(() => this.emit('close', Boolean(error)), state.resets && !cannotReset);
      if (cannotReset) this.emit('error', callError(errnos.EINVAL, 'reset'));
      this._handle = this._sockname = null;
      state.resets = false;
    }
    done(error);
    if (!handle && !release.managesOwnLife) nextTick(() => this.emit('close'));
    if (!this._server) return;
    this._server._connections--;
    this._server._emitCloseIfDrained?.();
  },

  ref() {
    if (this._handle) this._handle.ref();
    else this.once('connect', this.ref);
    return this;
  },

  unref() {
    if (this._handle) this._handle.unref();
    else this.once('connect', this.unref);
    return this;
  },

  setNoDelay(noDelay: unknown = true) {
    this[inner].noDelay = Boolean(noDelay);
    this._handle?.setNoDelay(Boolean(noDelay));
    return this;
  },

  // No connection on loopback ever goes silent, so the probes would decide nothing.
  setKeepAlive() {
    return this;
  },
} satisfies ThisType<Socket>;

const resetting = {
  resetAndDestroy() {
    if (!this._handle) return this.destroy(netError('ERR_SOCKET_CLOSED'));
    if (this._handle.kind === 'pipe')
      throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this[inner].resets = true;
    return this.destroy();
  },
} satisfies ThisType<Socket>;

const typeOfService = {
  setTypeOfService(value: unknown) {
    validateInteger(value, 'tos', 0, 255);
    this[inner].typeOfService = value;
    return this;
  },
  getTypeOfService() {
    return this[inner].typeOfService;
  },
} satisfies ThisType<Socket>;

const idling = {
  setTimeout(ms: number, callback?: Callback) {
    if (this.destroyed && !release.managesOwnLife) return this;
    const state = this[inner];
    this.timeout = ms;
    const delay = toTimeout(ms);
    clearTimeout(state.timer);
    if (delay > 0) state.timer = setUnrefTimeout(() => this._onTimeout(), delay);
    if (callback === undefined) return this;
    validateFunction(callback, 'callback');
    return delay > 0 ? this.once('timeout', callback) : this.removeListener('timeout', callback);
  },

  _unrefTimer() {
    this[inner].timer?.refresh();
  },

  // A long write that has moved on since the last look is not idleness.
  _onTimeout() {
    const state = this[inner];
    const unsent = state.unsent > 0 && this._handle ? this._handle.writeQueueSize : state.unsent;
    if (unsent === state.unsent) return void this.emit('timeout');
    state.unsent = unsent;
    this._unrefTimer();
  },
} satisfies ThisType<Socket>;

const describing = {
  address() {
    this._sockname ??= this._handle?.address('local') ?? null;
    return this._sockname ?? {};
  },
  _getpeername() {
    if (!this.connecting) this._peername ??= this._handle?.address('peer');
    return this._peername ?? {};
  },
  get pending(): boolean {
    return !this._handle || this.connecting;
  },
  get readyState(): string {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  },
  get bufferSize(): number | undefined {
    return this._handle ? this.writableLength + (release.managesOwnLife ? this[inner].unsent : 0) : undefined;
  },
  get bytesRead(): number | undefined {
    return this[inner]?.counts.bytesRead;
  },
  get bytesWritten(): number | undefined {
    const state = this[inner];
    return state && state.counts.bytesWritten + state.waiting + sizeOf(this._writableState.getBuffer());
  },
  get remoteAddress(): string | undefined {
    return this._getpeername().address;
  },
  get remoteFamily(): string | undefined {
    return this._getpeername().family;
  },
  get remotePort(): number | undefined {
    return this._getpeername().port;
  },
  get localAddress(): string | undefined {
    return this.address().address;
  },
  get localFamily(): string | undefined {
    return release.hasModernOptions ? this.address().family : undefined;
  },
  get localPort(): number | undefined {
    return this.address().port;
  },
} satisfies ThisType<Socket>;

derive(Socket, Duplex, streaming, living, idling, describing);
if (release.hasModernOptions) derive(Socket, Duplex, resetting);
if (release.hasTypeOfService) derive(Socket, Duplex, typeOfService);
