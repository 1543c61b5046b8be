import STATUS_CODES from 'statuses/codes.json';
import { classic } from '../classic';
import { codedError } from '../errors';
import { major } from '../profile';
import { validateInteger, validateObject } from '../validate';
import { publish } from './channels';
import { headersSent, validateCharacters } from './errors';
import { fieldsOf, linesOf, renderLines } from './head';
import { fieldsSetOn, outHeaders } from './header_methods';
import type { IncomingMessage } from './incoming';
import { OutgoingMessage, type OutgoingOptions, reportClose } from './outgoing';
import { release } from './release';
import { mentions } from './syntax';
import type { Wire } from './wire';

export const statusTexts: Record<number, string | undefined> = STATUS_CODES;

function closeResponse(this: Wire): void {
  if (this._httpMessage) reportClose(this._httpMessage);
}

function inform(response: Shape, status: number, headers: unknown, callback?: Callback): boolean {
  const head = `HTTP/1.1 ${status} ${statusTexts[status] ?? 'unknown'}\r\n${renderLines(linesOf(fieldsOf(headers)))}\r\n`;
  return response._writeRaw(head, 'ascii', callback);
}

/** Headers given to `writeHead` beat those that were set before. */
function mergeHeaders(response: Shape, headers: unknown): void {
  const fields = fieldsOf(headers).filter(([name]) => name);
  const appends = Array.isArray(headers) && release.headListsAppend;
  if (appends) for (const [name] of fields) response.removeHeader(name);
  for (const [name, value] of fields) response[appends ? 'appendHeader' : 'setHeader'](name, value);
}

class Shape extends OutgoingMessage {
  declare req: IncomingMessage;
  declare statusCode: number;
  declare statusMessage?: string;
  declare _sent100: boolean;
  declare _expect_continue: boolean;

  assignSocket(wire: Wire): void {
    if (wire._httpMessage) {
      throw codedError(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    }
    wire._httpMessage = this;
    wire.on('close', closeResponse);
    this.socket = wire;
    this.emit('socket', wire);
    this._flush();
  }

  detachSocket(wire: Wire): void {
    wire.removeListener('close', closeResponse);
    wire._httpMessage = null;
    this.socket = null;
  }

  writeContinue(callback?: Callback): void {
    inform(this, 100, undefined, callback);
    this._sent100 = true;
  }

  writeProcessing(callback?: Callback): void {
    inform(this, 102, undefined, callback);
  }

  writeEarlyHints(hints: unknown, callback?: Callback): void {
    validateObject(hints, 'hints');
    const { link, ...others } = hints;
    const links = ([] as unknown[]).concat(link ?? []).join(', ');
    if (links) inform(this, 103, { Link: links, ...others }, callback);
  }

  writeInformation(status: number, headers?: unknown, callback?: Callback): boolean {
    if (this._header) throw headersSent('write');
    validateInteger(status, 'statusCode', 100, 199);
    return inform(this, status, headers, callback);
  }

  writeHead(statusCode: number, reason?: unknown, headers?: unknown): this {
    if (this._header) throw headersSent(release.refusesSecondHead ? 'write' : 'render');
    const status = statusCode | 0;
    if (status < 100 || status > 999) {
      throw codedError(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${statusCode}`);
    }
    if (typeof reason === 'string') this.statusMessage = reason;
    else headers ??= reason;
    if (typeof reason !== 'string') this.statusMessage ||= statusTexts[status] ?? 'unknown';
    this.statusCode = status;

    const hasEarlier = this[outHeaders] !== null;
    if (hasEarlier) mergeHeaders(this, headers);
    validateCharacters(this.statusMessage, 'statusMessage');
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may or may not go on to send the body that it announced.
    if (this._expect_continue && !this._sent100) this.shouldKeepAlive = false;
    this._storeHeader(
      `HTTP/1.1 ${status} ${this.statusMessage}\r\n`,
      hasEarlier ? fieldsSetOn(this) : fieldsOf(headers),
    );
    return this;
  }

  override _implicitHeader(): void {
    this.writeHead(this.statusCode);
  }
}

Object.assign(Shape.prototype, { statusCode: 200, statusMessage: undefined });
if (major < 26) {
  Object.assign(Shape.prototype, { writeHeader: Shape.prototype.writeHead });
  Reflect.deleteProperty(Shape.prototype, 'writeInformation');
}

export type ServerResponse = Shape;
export const ServerResponse = classic(
  'ServerResponse',
  Shape,
  function (req: IncomingMessage, options?: OutgoingOptions) {
    OutgoingMessage.call(this, options);
    Object.assign(this, { req, sendDate: true, _sent100: false, _expect_continue: false });
    this._hasBody = req.method !== 'HEAD';
    if (req.httpVersionMajor < 1 || req.httpVersionMinor < 1) {
      this.useChunkedEncodingByDefault = mentions(req.headers.te, 'chunked');
      this.shouldKeepAlive = false;
    }
    publish('http.server.response.created', { request: req, response: this });
  },
);
