// One connection of an http.Server: its requests in order, and their responses, which take turns to use it.

import { Buffer } from '../buffer/class';
import { codedError } from '../errors';
import { refuse } from '../refuse';
import { nextTick } from '../ticks';
import { publish } from './channels';
import { takeReads } from './direct_reads';
import { connectionReset } from './errors';
import { type IncomingMessage, settleSignal } from './incoming';
import { type Bytes, hidden, reportClose, reportDrain } from './outgoing';
import { type Outcome, Parser } from './parser';
import { release } from './release';
import { follows, type Head } from './scanner';
import { type Server, setup } from './server';
import { type ServerResponse, statusTexts } from './server_response';
import { mentions } from './syntax';
import { closeWhenSent, isFull, listen, unlisten, type Wire } from './wire';
import { claimContext } from './wire_context';

const statusOfError: Record<string, number | undefined> = {
  ERR_HTTP_REQUEST_TIMEOUT: 408,
  HPE_HEADER_OVERFLOW: 431,
};

const loop = binding('loop');
const ignore = (): void => {};

export class ServerConnection {
  readonly wire: Wire;
  readonly #server: Server;
  readonly #parser: Parser;
  /** Requests whose responses have not finished. */
  readonly #requests: IncomingMessage[] = [];
  /** Responses that wait for an earlier one. */
  readonly #waiting: ServerResponse[] = [];
  #waitingBytes = 0;
  #requestCount = 0;
  #isKeptAlive = false;
  /** When the request now arriving began. A new connection counts as one. */
  #receivingSince: Moment | undefined = loop.mark();
  #hasHead = false;
  readonly #giveBackReads: () => void;

  readonly #listeners = {
    timeout: () => this.#timeOut(),
    data: (bytes: Bytes) => this.#read(bytes, false),
    error: (error: Error) => this.#fail(error),
    end: () => this.#end(),
    close: () => this.#close(),
    drain: () => this.#drain(),
  };

  constructor(server: Server, wire: Wire) {
    this.#server = server;
    this.wire = Object.assign(wire, { server, _paused: false });
    if (server.timeout) wire.setTimeout?.(server.timeout);
    this.#parser = new Parser(wire, {
      reads: 'requests',
      Message: server[setup].IncomingMessage,
      maxHeadSize: server.maxHeaderSize,
      maxHeadersCount: server.maxHeadersCount,
      joinDuplicateHeaders: server.joinDuplicateHeaders,
      isLenient: server.insecureHTTPParser,
      whatFollows: (head) => (this.#mayUpgrade(head) ? follows.otherProtocol : follows.asDeclared),
      onBegin: () => {
        this.#receivingSince = loop.mark();
        this.#hasHead = false;
      },
      onMessage: (request, head) => this.#receive(request, head),
      onEnd: () => (this.#receivingSince = undefined),
    });
    server[setup].connections.add(this);
    listen(wire, this.#listeners);
    claimContext(wire);
    this.#giveBackReads = takeReads(wire, (bytes) => this.#read(bytes, true));
  }

  get isIdle(): boolean {
    return this.#receivingSince === undefined && this.wire._httpMessage?.finished !== false;
  }

  endIfOverdue(): void {
    if (this.#receivingSince === undefined) return;
    const { headersTimeout, requestTimeout } = this.#server;
    const exceeds = (limit: number) => limit > 0 && loop.hasPassed(...this.#receivingSince!, limit);
    if (!exceeds(requestTimeout) && (this.#hasHead || !exceeds(headersTimeout))) return;
    this.#receivingSince = undefined;
    this.#fail(codedError(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
  }

  #mayUpgrade({ upgrade, method }: Head): boolean {
    const server = this.#server;
    return upgrade && (method === 'CONNECT' || server[setup].choosesUpgrades || server.listenerCount('upgrade') > 0);
  }

  #read(bytes: Bytes, isFromLoop: boolean): void {
    this.#parser.read(bytes, isFromLoop, ({ error, rest }: Outcome) => {
      const request = this.#parser.incoming;
      if (error) this.#fail(error);
      else if (request?.upgrade) this.#handOver(request, rest ?? Buffer.alloc(0));
    });
  }

  #handOver(request: IncomingMessage, rest: Bytes): void {
    const { wire } = this;
    unlisten(wire, this.#listeners);
    this.#giveBackReads();
    this.#release();
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (this.#server.listenerCount(event) === 0) return void wire.destroy();
    wire.readableFlowing = null;
    this.#server.emit(event, request, wire, rest);
  }

  #receive(request: IncomingMessage, head: Head): void {
    const { wire } = this;
    const server = this.#server;
    this.#hasHead = true;
    if (this.#isKeptAlive) wire.setTimeout!(server.timeout || 0);
    this.#isKeptAlive = false;

    request.upgrade &&= request.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
    if (request.upgrade) {
      const hasBody = Number(request.headers['content-length']) > 0 || 'transfer-encoding' in request.headers;
      if (hasBody && release.upgradesHaveBodies) refuse('an upgrade request with a body');
      return;
    }

    this.#requests.push(request);
    if (!wire._paused && (isFull(wire) || this.#waitingBytes >= wire.writableHighWaterMark)) {
      wire._paused = true;
      wire.pause();
    }
    const response = this.#responseTo(request, head);
    publish('http.server.request.start', { request, response, socket: wire, server });
    if (wire._httpMessage) this.#waiting.push(response);
    else response.assignSocket(wire);
    response.on('finish', () => this.#finish(request, response));
    if (head.major === 1 && head.minor === 1) this.#screen(request, response);
    else server.emit('request', request, response);
  }

  #responseTo(request: IncomingMessage, head: Head): ServerResponse {
    const server = this.#server;
    const response = new server[setup].ServerResponse(request, {
      highWaterMark: this.wire.writableHighWaterMark,
      rejectNonStandardBodyWrites: server.rejectNonStandardBodyWrites,
    });
    response.shouldKeepAlive = head.keepAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response[hidden].uniqueHeaders = server[setup].uniqueHeaders;
    response._onPendingData = (growth) => {
      this.#waitingBytes += growth;
      this.#drain();
    };
    return response;
  }

  /** What HTTP/1.1 has the server answer for itself. */
  #screen(request: IncomingMessage, response: ServerResponse): void {
    const server = this.#server;
    const reject = (status: number, headers?: object) => {
      response.writeHead(status, headers);
      response.end();
    };
    const { host, expect } = request.headers;
    if (server.requireHostHeader && host === undefined) return reject(400, { Connection: 'close' });

    const requestsLeft =
      server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket - ++this.#requestCount : Infinity;
    response.maxRequestsOnConnectionReached = requestsLeft <= 0;
    if (requestsLeft < 0) {
      server.emit('dropRequest', request, this.wire);
      return reject(503);
    }

    if (expect !== undefined) {
      if (!mentions(expect, '100-continue'))
        return void (server.emit('checkExpectation', request, response) || reject(417));
      response._expect_continue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
    }
    server.emit('request', request, response);
  }

  #finish(request: IncomingMessage, response: ServerResponse): void {
    const { wire } = this;
    const server = this.#server;
    publish('http.server.response.finish', { request, response, socket: wire, server });
    this.#requests.shift();
    if (!request._consuming && !request._readableState.resumeScheduled) request._dump();
    settleSignal(request);
    response.detachSocket(wire);
    if (release.messagesDestroyThemselves) nextTick(reportClose, response);

    if (response._last) {
      closeWhenSent(wire);
    } else if (this.#waiting.length > 0) {
      this.#waiting.shift()!.assignSocket(wire);
    } else if (server.keepAliveTimeout > 0 && wire.setTimeout) {
      wire.setTimeout(server.keepAliveTimeout + (server.keepAliveTimeoutBuffer ?? release.keepAliveMargin));
      this.#isKeptAlive = true;
    }
  }

  #drain(): void {
    const { wire } = this;
    if (wire._paused && this.#waitingBytes <= wire.writableHighWaterMark) {
      wire._paused = false;
      wire.resume();
    }
    reportDrain(wire._httpMessage, release.drainWaitsForEmpty);
  }

  #timeOut(): void {
    const { wire } = this;
    const request = this.#parser.incoming;
    const listeners = [request?.complete === false ? request : null, wire._httpMessage, this.#server];
    if (!listeners.map((emitter) => emitter?.emit('timeout', wire)).includes(true)) wire.destroy();
  }

  #fail(error: Error & { code?: string }): void {
    const { wire } = this;
    wire.removeListener('error', this.#listeners.error).removeListener('error', ignore).on('error', ignore);
    if (this.#server.emit('clientError', error, wire)) return;
    if (wire.writable && !wire._httpMessage?._headerSent) {
      const status = statusOfError[error.code ?? ''] ?? 400;
      wire.write(`HTTP/1.1 ${status} ${statusTexts[status]}\r\nConnection: close\r\n\r\n`, 'latin1');
    }
    wire.destroy(error);
  }

  #end(): void {
    const error = this.#parser.finish();
    if (error) return this.#fail(error);
    const last = this.#waiting[this.#waiting.length - 1] ?? this.wire._httpMessage;
    if (this.#server.httpAllowHalfOpen && last) return void (last._last = true);
    if (!release.messagesDestroyThemselves) this.#abortRequests();
    this.wire.end();
  }

  #close(): void {
    this.#release();
    this.#abortRequests();
    if (!release.closeAbortsQueuedResponses) return;
    for (const response of this.#waiting.splice(0)) response.destroy(connectionReset('aborted'));
  }

  #abortRequests(): void {
    for (const request of this.#requests.splice(0)) {
      if (release.messagesDestroyThemselves) {
        request.destroy(connectionReset('aborted'));
      } else {
        request.aborted = true;
        request.emit('aborted');
        request.emit('close');
      }
    }
  }

  #release(): void {
    this.#parser.free();
    this.#server[setup].connections.delete(this);
  }
}
