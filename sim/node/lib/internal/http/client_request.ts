import net from '../../net';
import { addAbortSignal } from '../../stream';
import { Buffer } from '../buffer/class';
import { classic } from '../classic';
import { outOfRange } from '../errors';
import { major } from '../profile';
import { refuse } from '../refuse';
import { nextTick } from '../ticks';
import { validateNumber } from '../validate';
import { type Agent, connectOnce, type Options } from './agent';
import { publish } from './channels';
import { Exchange, reportError } from './client_exchange';
import { headersSent } from './errors';
import { fieldsOf } from './head';
import { fieldsSetOn } from './header_methods';
import type { IncomingMessage } from './incoming';
import { hidden, nameSet, OutgoingMessage, withSocket } from './outgoing';
import { release } from './release';
import { agentFor, hostHeader, readArguments, validateOptions } from './request_options';
import type { Wire } from './wire';

const methodsWithoutBody = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

function validTimeout(ms: unknown, name: string): number {
  validateNumber(ms, name);
  if (!(ms >= 0 && ms < Infinity)) throw outOfRange(name, 'a non-negative finite number', ms);
  return ms;
}

const requestLine = (request: Shape): string => `${request.method} ${request.path} HTTP/1.1\r\n`;

class Shape extends OutgoingMessage {
  declare agent?: Agent;
  declare method: string;
  declare path: string;
  declare timeout?: number;
  declare res: IncomingMessage | null;
  declare aborted: boolean;
  declare reusedSocket: boolean;
  declare maxHeaderSize?: number;
  declare maxHeadersCount: number | null;
  declare insecureHTTPParser?: boolean;
  declare joinDuplicateHeaders?: boolean;
  /** What passes the connection's timeout on, if anything does. */
  declare timeoutCb: Callback | null;
  /** The response has been read to its end. */
  declare _ended: boolean;

  abort(): void {
    if (this.aborted) return;
    this.aborted = true;
    nextTick(() => this.emit('abort'));
    this.destroy();
  }

  override destroy(error?: unknown): this {
    if (this.destroyed) return this;
    this.destroyed = true;
    this.res?._dump();
    if (release.finishedRequestIgnoresDestroy && this.writableFinished && this.res?.complete) return this;
    this[hidden].error = error;
    this.socket?.destroy(error);
    return this;
  }

  /** The agent's answer. */
  onSocket(wire?: Wire, error?: unknown): void {
    const exchange = new Exchange(this, error ? undefined : wire);
    nextTick(() => (this.destroyed || error ? exchange.abandon(error) : exchange.begin()));
  }

  override setTimeout(ms: number, listener?: Callback): this {
    if (this._ended) return this;
    passOnTimeout(this);
    validTimeout(ms, 'msecs');
    if (listener) this.once('timeout', listener);
    withSocket(this, (wire) =>
      wire.connecting ? wire.once('connect', () => wire.setTimeout!(ms)) : wire.setTimeout!(ms),
    );
    return this;
  }

  clearTimeout(listener?: Callback): void {
    this.setTimeout(0, listener);
  }

  setNoDelay(isOn?: boolean): void {
    withSocket(this, (wire) => wire.setNoDelay!(isOn));
  }

  setSocketKeepAlive(isOn?: boolean, delay?: number): void {
    withSocket(this, (wire) => wire.setKeepAlive!(isOn, delay));
  }

  override _implicitHeader(): void {
    if (this._header) throw headersSent('render');
    this._storeHeader(requestLine(this), fieldsSetOn(this));
  }

  override _finish(): void {
    super._finish();
    publish('http.client.request.start', { request: this });
  }
}

export function passOnTimeout(request: ClientRequest): void {
  if (request.timeoutCb) return;
  const relay = (request.timeoutCb = () => request.emit('timeout'));
  withSocket(request, (wire) => wire.once('timeout', relay));
}

function setFirstHeaders(request: Shape, options: Options, defaultPort: unknown): void {
  const addsDefaults = major < 22 || options.setDefaultHeaders !== false;
  if (!addsDefaults) request._removedConnection = request._removedContLen = request._removedTE = true;
  if (Array.isArray(options.headers)) return request._storeHeader(requestLine(request), fieldsOf(options.headers));
  for (const [name, value] of fieldsOf(options.headers)) request.setHeader(name, value);
  if ((options.setHost ?? addsDefaults) && !request.getHeader('host')) {
    request.setHeader('Host', hostHeader(options.host, options.port, defaultPort));
  }
  if (options.auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(options.auth).toString('base64')}`);
  }
  if (request.getHeader('expect')) request._implicitHeader();
}

function connectAlone(request: Shape, given: Options): void {
  const options = { ...given, path: given.socketPath };
  if (!given.createConnection) return request.onSocket(net.createConnection(options));
  const done = (error: unknown, wire?: Wire) =>
    error ? nextTick(reportError, request, error) : request.onSocket(wire);
  try {
    connectOnce((connected) => given.createConnection(options, connected), done);
  } catch (error) {
    done(error);
  }
}

export type ClientRequest = Shape;
export const ClientRequest = classic('ClientRequest', Shape, function (...args: unknown[]) {
  const [{ signal, ...options }, listener] = readArguments(args);
  OutgoingMessage.call(this, major >= 26 ? options : undefined);
  if (major >= 26 && options.httpValidation) refuse('the httpValidation option of http.request');
  const agent = agentFor(options);
  validateOptions(options);
  const defaultPort = options.defaultPort || agent?.defaultPort;
  options.port ||= defaultPort || 80;
  options.host = options.hostname || options.host || 'localhost';
  const method = (options.method || 'GET').toUpperCase();
  const lasts = agent !== undefined && (agent.keepAlive || Number.isFinite(agent.maxSockets));
  Object.assign(this, {
    agent,
    socketPath: options.socketPath,
    ...(options.timeout !== undefined && { timeout: validTimeout(options.timeout, 'timeout') }),
    method,
    maxHeaderSize: options.maxHeaderSize,
    insecureHTTPParser: options.insecureHTTPParser,
    joinDuplicateHeaders: options.joinDuplicateHeaders,
    path: options.path || '/',
    useChunkedEncodingByDefault: !methodsWithoutBody.includes(method),
    shouldKeepAlive: lasts,
    _last: !lasts,
    _ended: false,
    res: null,
    aborted: false,
    timeoutCb: null,
    maxHeadersCount: null,
    reusedSocket: false,
    host: options.host,
    protocol: options.protocol || agent?.protocol || 'http:',
  });
  if (signal && major >= 18) addAbortSignal(signal, this);
  if (listener) this.once('response', listener);
  setFirstHeaders(this, options, defaultPort);
  this[hidden].uniqueHeaders = nameSet(options.uniqueHeaders);
  if (agent) agent.addRequest(this, options);
  else connectAlone(this, options);
  publish('http.client.request.created', { request: this });
});
