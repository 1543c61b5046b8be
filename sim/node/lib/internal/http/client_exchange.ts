// A ClientRequest's use of one connection, from when it gets it until the connection closes or goes back to the agent.

import { Buffer } from '../buffer/class';
import { nextTick } from '../ticks';
import { publish } from './channels';
import { type ClientRequest, passOnTimeout } from './client_request';
import { connectionReset } from './errors';
import { afterDestroying, IncomingMessage, settleSignal } from './incoming';
import { type Bytes, hidden, reportClose, reportDrain } from './outgoing';
import type { Parser } from './parser';
import { release } from './release';
import type { Head } from './scanner';
import { closeWhenSent, listen, unlisten, type Wire } from './wire';

export function reportError(request: ClientRequest, error: unknown): void {
  publish('http.client.request.error', { request, error });
  request.emit('error', error);
}

const isInterim = (status: number): boolean => status >= 100 && status < 200 && status !== 101;

export class Exchange {
  readonly #request: ClientRequest;
  readonly #wire: Wire;
  #parser?: Parser;

  readonly #listeners = {
    data: (bytes: Bytes) => this.#read(bytes),
    end: () => this.#end(),
    close: () => this.#close(),
    drain: () => reportDrain(this.#request),
  };
  readonly #onError = (error: unknown) => this.#fail(error);
  readonly #onTimeout = () => this.#request.res?.emit('timeout');

  /** Without a connection, it can only be abandoned. */
  constructor(request: ClientRequest, wire?: Wire) {
    this.#request = request;
    this.#wire = wire!;
    if (!wire || !release.hearsSocketErrorsAtOnce) return;
    wire._httpMessage = request;
    wire.on('error', this.#onError);
  }

  /** The request was destroyed before it could begin, or no connection could be made. */
  abandon(connectError: unknown): void {
    const request = this.#request;
    const wire = this.#wire as Wire | undefined;
    const ownError = connectError || request[hidden].error;
    const report = (cause: unknown) => {
      if (!release.messagesDestroyThemselves && !cause) return;
      const error = cause || (!request.aborted && connectionReset('socket hang up'));
      if (error && !wire?._hadError) reportError(request, error);
      reportClose(request);
    };
    request.destroyed = true;
    if (wire && (!request.agent || wire.destroyed)) return afterDestroying(wire, ownError, report);
    wire?.emit('free');
    wire?.removeListener('error', this.#onError);
    report(ownError);
  }

  begin(): void {
    const [request, wire] = [this.#request, this.#wire];
    const { Parser } = require<typeof import('./parser')>('./parser');
    const { follows } = require<typeof import('./scanner')>('./scanner');
    request.socket = wire;
    wire._httpMessage = request;
    this.#parser = new Parser(wire, {
      reads: 'responses',
      Message: IncomingMessage,
      maxHeadSize: request.maxHeaderSize,
      maxHeadersCount: request.maxHeadersCount,
      joinDuplicateHeaders: request.joinDuplicateHeaders,
      isLenient: request.insecureHTTPParser,
      whatFollows({ upgrade, status }) {
        if (upgrade || request.method === 'CONNECT') return follows.otherProtocol;
        return request.method === 'HEAD' || status === 304 || isInterim(status) ? follows.noBody : follows.asDeclared;
      },
      onMessage: (response, head) => this.#receive(response, head),
    });
    if (!release.hearsSocketErrorsAtOnce) wire.on('error', this.#onError);
    listen(wire, this.#listeners);
    if (request.timeout !== undefined || request.agent?.options?.timeout) passOnTimeout(request);
    if (release.flushesBeforeSocketEvent) request._flush();
    request.emit('socket', wire);
    if (!release.flushesBeforeSocketEvent) request._flush();
  }

  #read(bytes: Bytes): void {
    const parser = this.#parser!;
    parser.read(bytes, false, ({ error, rest }) => {
      const response = parser.incoming;
      if (error) {
        this.#stopReading();
        this.#wire.destroy();
        this.#report(error);
      } else if (response?.upgrade) {
        this.#handOver(response, rest ?? Buffer.alloc(0));
      } else if (response?.complete && !isInterim(response.statusCode)) {
        this.#stopReading();
      }
    });
  }

  #receive(response: IncomingMessage, head: Head): void {
    const [request, wire] = [this.#request, this.#wire];
    if (request.res) {
      // A second response to one request.
      this.#parser!.incoming = null;
      return void wire.destroy();
    }
    if (isInterim(head.status)) return this.#inform(response);
    request.res = response;
    response.upgrade ||= request.method === 'CONNECT';
    if (response.upgrade) return;

    if (!head.keepAlive) request.shouldKeepAlive = false;
    publish('http.client.response.finish', { request, response });
    response.req = request;
    response.on('end', () => this.#finish(response));
    request.on('finish', () => request.shouldKeepAlive && request._ended && !request.destroyed && this.#giveBack());
    wire.on('timeout', this.#onTimeout);
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  #inform(response: IncomingMessage): void {
    const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers, rawHeaders } =
      response;
    if (statusCode === 100) this.#request.emit('continue');
    const information = {
      statusCode,
      statusMessage,
      httpVersion,
      httpVersionMajor,
      httpVersionMinor,
      headers,
      rawHeaders,
    };
    this.#request.emit('information', information);
  }

  #handOver(response: IncomingMessage, rest: Bytes): void {
    const [request, wire] = [this.#request, this.#wire];
    this.#stopReading();
    if (request.timeoutCb) wire.removeListener('timeout', request.timeoutCb);
    const event = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (request.listenerCount(event) === 0) return void wire.destroy();
    wire.emit('agentRemove');
    this.#stopListening();
    wire._httpMessage = null;
    wire.readableFlowing = null;
    request.emit(event, response, wire, rest);
    reportClose(request);
  }

  /** The program has read the whole response. */
  #finish(response: IncomingMessage): void {
    const [request, wire] = [this.#request, this.#wire];
    if (request.timeoutCb) wire.removeListener('timeout', request.timeoutCb);
    wire.removeListener('timeout', this.#onTimeout);
    request._ended = true;
    settleSignal(response);
    if (!request.shouldKeepAlive) {
      if (wire.writable) closeWhenSent(wire);
    } else if (request.writableFinished && !response.aborted) {
      this.#giveBack();
    }
  }

  #giveBack(): void {
    const [request, wire] = [this.#request, this.#wire];
    if (request.timeoutCb) wire.setTimeout!(0, request.timeoutCb);
    request.timeoutCb = null;
    this.#stopListening();
    nextTick(() => {
      if (release.messagesDestroyThemselves) reportClose(request);
      wire.emit('free');
    });
    request.destroyed = true;
    if (release.messagesDestroyThemselves) request.res!.socket = null;
  }

  #end(): void {
    this.#hangUpIfUnanswered();
    this.#finishParsing();
    this.#wire.destroy();
  }

  #fail(error: unknown): void {
    this.#report(error);
    this.#finishParsing();
    this.#wire.destroy();
  }

  #close(): void {
    const request = this.#request;
    const response = request.res;
    request.destroyed = true;
    this.#hangUpIfUnanswered();
    if (!release.messagesDestroyThemselves && response) {
      this.#closeAsNode10(response);
    } else {
      if (response && !response.complete) response.destroy(connectionReset('aborted'));
      reportClose(request);
      if (response?.readable && !response.aborted) response.push(null);
    }
    request.outputData.length = 0;
    this.#finishParsing();
  }

  #closeAsNode10(response: IncomingMessage): void {
    if (!response.complete) {
      response.aborted = true;
      response.emit('aborted');
    }
    reportClose(this.#request);
    if (response.readable) response.on('end', () => response.emit('close')).push(null);
    else response.emit('close');
  }

  #hangUpIfUnanswered(): void {
    if (!this.#request.res && !this.#wire._hadError) this.#report(connectionReset('socket hang up'));
  }

  #report(error: unknown): void {
    this.#wire._hadError = true;
    reportError(this.#request, error);
  }

  #finishParsing(): void {
    this.#parser?.finish();
    this.#stopReading();
  }

  #stopReading(): void {
    unlisten(this.#wire, this.#listeners, ['data', 'end', 'drain']);
    this.#parser?.free();
  }

  #stopListening(): void {
    unlisten(this.#wire, this.#listeners);
    this.#wire.removeListener('error', this.#onError);
  }
}
