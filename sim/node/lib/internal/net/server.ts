import dns from '../../dns';
import EventEmitter from '../../events';
import { invalidArgType, invalidArgValue } from '../errors';
import { listen as listenTo, unlisten } from '../events/sources';
import { refuse } from '../refuse';
import type { Options } from '../stream/types';
import { nextTick } from '../ticks';
import { validateAbortSignal, validateNumber } from '../validate';
import { currentPlace, noteWait } from '../waits';
import { asCount, isPath, keepAliveDelayOf, normalizeArguments, toPort } from './arguments';
import { callError, errnos, invalidOption, listenError, netError } from './errors';
import { Handle } from './handle';
import { anyAddress, isIP } from './ip';
import { release } from './release';
import { sharing } from './sharing';
import { Socket } from './socket';
import { derive } from '../classic';
import type * as types from './types';

export type Server = types.Server;

const defaultBacklog = 511;

/** Where each server was told to listen. It gets its handle later if it has a host to look up. */
const places = new WeakMap<Server, string>();

function highWaterMarkOf({ highWaterMark = -1 }: Options): number {
  validateNumber(highWaterMark, 'options.highWaterMark');
  return highWaterMark < 0
    ? require<typeof import('../../stream')>('../../stream').getDefaultHighWaterMark()
    : highWaterMark;
}

export const Server = function Server(this: Server, given?: Options | Callback, listener?: Callback) {
  if (!(this instanceof Server)) return Reflect.construct(Server, [given, listener]);
  EventEmitter.call(this);
  if (typeof given === 'function') listener = given as Callback;
  else if (given != null && typeof given !== 'object') throw invalidArgType('options', 'of type object', given);
  if (typeof listener === 'function') this.on('connection', listener);
  const options: Options = { ...given };
  Object.assign(this, { _connections: 0, _handle: null, _unref: false, _listeningId: 1 });
  this.allowHalfOpen = options.allowHalfOpen || false;
  this.pauseOnConnect = Boolean(options.pauseOnConnect);
  if (!release.hasModernOptions) return;
  this.noDelay = Boolean(options.noDelay);
  this.keepAlive = Boolean(options.keepAlive);
  this.keepAliveInitialDelay = keepAliveDelayOf(options);
  if (release.hasServerHighWaterMark) this.highWaterMark = highWaterMarkOf(options);
} as unknown as types.Class<Server>;

export function isFull({ maxConnections: most, _connections: count }: Server): boolean {
  return most != null && (most > 0 || release.zeroLimitsConnections) && count >= most;
}

function describeDropped(handle: Handle): object | undefined {
  const [local, remote] = [handle.address('local'), handle.address('peer')];
  if (!local) return undefined;
  return {
    __proto__: null,
    ...{ localAddress: local.address, localPort: local.port, localFamily: local.family },
    ...{ remoteAddress: remote?.address, remotePort: remote?.port, remoteFamily: remote?.family },
  };
}

export function admit(server: Server, handle: Handle | number): void {
  if (typeof handle === 'number') return void server.emit('error', callError(handle, 'accept'));
  if (isFull(server)) {
    if (release.hasModernOptions) server.emit('drop', describeDropped(handle));
    return handle.close();
  }
  const socket = new Socket({
    handle,
    allowHalfOpen: server.allowHalfOpen,
    pauseOnCreate: server.pauseOnConnect,
    readable: true,
    writable: true,
    readableHighWaterMark: server.highWaterMark,
    writableHighWaterMark: server.highWaterMark,
  });
  if (server.noDelay && release.hasModernOptions) socket.setNoDelay(true);
  server._connections++;
  socket.server = socket._server = server;
  server.emit('connection', socket);
}

/** Without an address, it is every one, of both families if the machine has IPv6. A path has the port -1. */
function bindAndListen(
  server: Server,
  given: string | undefined,
  port: number,
  backlog: number,
  options: Options,
): void {
  const isOwn = options.exclusive || (release.reusesPorts && options.reusePort);
  if (sharing.bind && !isOwn) return sharing.bind(server, given, port, backlog, options);
  const address = given ?? anyAddress(6);
  const handle = new Handle(port < 0 ? 'pipe' : 'server');
  const flags = { ipv6Only: options.ipv6Only === true, reusePort: release.reusesPorts && options.reusePort === true };
  const errno = handle.bind(address, port, release.hasModernOptions ? flags : {}) || handle.listen(backlog);
  if (errno) {
    handle.close();
    if (!given && errno !== errnos.EADDRINUSE) return bindAndListen(server, anyAddress(4), port, backlog, options);
    const error = listenError(errno, address, port);
    return nextTick(() => server.emit('error', error));
  }
  handle.onConnection = (accepted) => admit(server, accepted);
  noteWait(handle, places.get(server));
  server._handle = handle;
  server._connectionKey = `${isIP(address) || -1}:${address}:${port}`;
  if (server._unref) handle.unref();
  nextTick(() => server._handle && server.emit('listening'));
}

function listenOnHost(server: Server, port: number, backlog: number, options: Options): void {
  const attempt = server._listeningId;
  dns.lookup(options.host, (error: Error | null, address: string) => {
    if (release.closeCancelsListen && attempt !== server._listeningId) return;
    if (error) server.emit('error', error);
    else if (server._handle) nextTick(() => server._handle && server.emit('listening'));
    else bindAndListen(server, address, port, backlog, options);
  });
}

function closeOnAbort(server: Server, { signal }: Options): void {
  if (signal === undefined || !release.hasModernOptions) return;
  validateAbortSignal(signal, 'options.signal');
  const close = () => void server.close();
  if (signal.aborted) return nextTick(close);
  listenTo(signal, 'abort', close, 'once');
  server.once('close', () => unlisten(signal, 'abort', close));
}

function unusable(options: Options): Error {
  if (release.hasOptionErrors) {
    return invalidOption('options', require<typeof import('../inspect')>('../inspect').inspect(options));
  }
  const lacksBoth = !('port' in options || 'path' in options);
  return invalidArgValue('options', options, lacksBoth ? 'must have the property "port" or "path"' : undefined);
}

const members = {
  listen(...args: unknown[]) {
    const [options, callback] = normalizeArguments(args);
    if (this._handle) throw netError('ERR_SERVER_ALREADY_LISTEN');
    if (options._handle || options.handle || typeof options.fd === 'number')
      refuse('listening on a handle or file descriptor');
    if (callback) this.once('listening', callback);
    this._listeningId++;
    places.set(this, currentPlace());
    closeOnAbort(this, options);
    const backlog = Number(options.backlog) || asCount(args[1]) || asCount(args[2]) || defaultBacklog;
    const wantsAnyPort =
      args.length === 0 || typeof args[0] === 'function' || ('port' in options && options.port == null);
    if (wantsAnyPort || typeof options.port === 'number' || typeof options.port === 'string') {
      const port = wantsAnyPort ? 0 : toPort(options.port, 'options.port');
      if (options.host) listenOnHost(this, port, backlog, options);
      else bindAndListen(this, undefined, port, backlog, options);
    } else if (isPath(options.path)) {
      bindAndListen(this, (this._pipeName = options.path), -1, backlog, options);
    } else {
      throw unusable(options);
    }
    return this;
  },

  get listening(): boolean {
    return Boolean(this._handle);
  },

  address() {
    return this._handle?.address('local') ?? this._pipeName ?? null;
  },

  getConnections(callback: Callback) {
    nextTick(callback, null, this._connections);
    return this;
  },

  close(callback?: unknown) {
    this._listeningId++;
    if (typeof callback === 'function') {
      this.once('close', this._handle ? (callback as Callback) : () => callback(netError('ERR_SERVER_NOT_RUNNING')));
    }
    this._handle?.close();
    this._handle = null;
    this._emitCloseIfDrained();
    return this;
  },

  _emitCloseIfDrained() {
    if (!this._handle && !this._connections) nextTick(() => this.emit('close'));
  },

  ref() {
    this._unref = false;
    this._handle?.ref();
    return this;
  },

  unref() {
    this._unref = true;
    this._handle?.unref();
    return this;
  },

  [Symbol.for('nodejs.rejection')](error: unknown, event: string, socket: Socket) {
    if (event === 'connection') socket.destroy(error);
    else this.emit('error', error);
  },
} satisfies ThisType<Server>;

const disposing = {
  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  },
} satisfies ThisType<Server>;

derive(Server, EventEmitter, members, release.hasAsyncDispose ? disposing : {});
