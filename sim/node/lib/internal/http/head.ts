// Writes the head of an outgoing message, which settles how its body is framed and whether its connection lasts.

import { stampMs, timeOrigin } from '../clock';
import { codedError, invalidArgValue } from '../errors';
import { validateHeaderName, validateHeaderValue } from './errors';
import type { OutgoingMessage } from './outgoing';
import { release } from './release';
import { mentions } from './syntax';

export type Field = [name: string, value: unknown];

/** From an object, a list of pairs, or a list of names and values by turns. */
export function fieldsOf(headers: unknown): Field[] {
  if (!Array.isArray(headers)) return headers ? Object.entries(headers) : [];
  if (Array.isArray(headers[0])) return headers;
  if (headers.length % 2 !== 0) throw invalidArgValue('headers', headers);
  return Array.from({ length: headers.length / 2 }, (_, index) => [headers[2 * index], headers[2 * index + 1]]);
}

/** A list of values takes a line for each, unless it is cookies or the header is to be unique. */
export function linesOf(fields: Field[], unique?: Set<string>): Field[] {
  const lines: Field[] = [];
  for (const [name, value] of fields) {
    validateHeaderName(name);
    const key = name.toLowerCase();
    if (!Array.isArray(value)) lines.push([name, value]);
    else if ((key === 'cookie' && value.length > 1) || unique?.has(key)) lines.push([name, value.join('; ')]);
    else for (const each of value) lines.push([name, each]);
  }
  for (const [name, value] of lines) validateHeaderValue(name, value);
  return lines;
}

export const renderLines = (lines: Field[]): string => lines.map(([name, value]) => `${name}: ${value}\r\n`).join('');

function obey(message: OutgoingMessage, name: string, value: unknown): void {
  if (name === 'connection') {
    message._removedConnection = false;
    if (mentions(value, 'close')) message._last = true;
    else message.shouldKeepAlive = true;
  } else if (name === 'transfer-encoding') {
    message._removedTE = false;
    if (mentions(value, 'chunked')) message.chunkedEncoding = true;
  } else if (name === 'content-length') {
    message._removedContLen = false;
    message._contentLength = Number(value);
  }
}

function connectionLines(message: OutgoingMessage, given: Set<string>): Field[] {
  if (message._removedConnection) message._last = !message.shouldKeepAlive;
  if (message._removedConnection || given.has('connection')) return [];
  const canLast = given.has('content-length') || message.useChunkedEncodingByDefault || message.agent;
  const lasts = message.shouldKeepAlive && canLast;
  if (!lasts) message._last = true;
  if (!lasts || message.maxRequestsOnConnectionReached) return [['Connection', 'close']];
  const lines: Field[] = [['Connection', 'keep-alive']];
  if (release.advertisesKeepAlive && message._keepAliveTimeout && !given.has('keep-alive')) {
    const most = message._maxRequestsPerSocket ? `, max=${message._maxRequestsPerSocket}` : '';
    lines.push(['Keep-Alive', `timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}`]);
  }
  return lines;
}

function framingLines(message: OutgoingMessage, given: Set<string>): Field[] {
  if (given.has('content-length') || given.has('transfer-encoding')) return [];
  if (!message._hasBody) {
    message.chunkedEncoding = false;
    return [];
  }
  if (message.useChunkedEncodingByDefault) {
    const isSized = message._contentLength !== null && !message._removedContLen && !given.has('trailer');
    if (isSized) return [['Content-Length', message._contentLength]];
    if (!message._removedTE) {
      message.chunkedEncoding = true;
      return [['Transfer-Encoding', 'chunked']];
    }
  }
  message._last = true; // Only the end of the connection can end the body.
  return [];
}

export function storeHead(message: OutgoingMessage, firstLine: string, lines: Field[]): void {
  const given = new Set<string>();
  for (const [name, value] of lines) {
    given.add(name.toLowerCase());
    obey(message, name.toLowerCase(), value);
  }
  if (message.sendDate && !given.has('date')) lines.push(['Date', new Date(timeOrigin + stampMs()).toUTCString()]);
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
    message.chunkedEncoding = message.shouldKeepAlive = false;
  }
  lines.push(...connectionLines(message, given), ...framingLines(message, given));
  if (given.has('trailer') && !message.chunkedEncoding) {
    throw codedError(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
  message._header = `${firstLine}${renderLines(lines)}\r\n`;
  message._headerSent = false;
  if (given.has('expect')) message._send('');
}
