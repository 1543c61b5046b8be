// Writes one of fetch's requests. The head of one with a body leaves with the body's first bytes.

import { renderLines } from '../http/head';
import type { Wire } from '../http/wire';
import { then } from '../promises';
import { transportError } from './errors';
import type { Transfer } from './transfer';

function drained(wire: Wire): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      wire.off('drain', wake).off('close', wake);
      resolve();
    };
    wire.on('drain', wake).on('close', wake);
  });
}

function headOf({ method, url, headers, closesConnection }: Transfer, length: number | undefined): string {
  const lines = headers.lines().filter(([name]) => !/^(connection|content-length|host)$/i.test(name));
  lines.unshift(['host', url.host], ['connection', closesConnection ? 'close' : 'keep-alive']);
  if (length === undefined) lines.push(['transfer-encoding', 'chunked']);
  else if (length > 0 || expectsBody(method)) lines.push(['content-length', `${length}`]);
  const target = url.href.slice(url.origin.length).replace(/#.*/, '');
  return `${method} ${target} HTTP/1.1\r\n${renderLines(lines)}\r\n`;
}

export const expectsBody = (method: string): boolean => /^(PUT|POST|PATCH|QUERY|PROPFIND|PROPPATCH)$/.test(method);

async function sendBody(transfer: Transfer, wire: Wire): Promise<void> {
  const { body, length } = transfer;
  const mismatch = () =>
    transportError('RequestContentLengthMismatchError', 'Request body length does not match content-length header');
  let sent = 0;
  for await (const chunk of body!.stream) {
    if (wire.destroyed) return;
    const bytes =
      typeof chunk === 'string' ? require<typeof import('../fetch/bytes')>('../fetch/bytes').utf8Bytes(chunk) : chunk;
    if (bytes.length === 0) continue;
    if (sent + bytes.length > (length ?? Infinity)) throw mismatch();
    wire.cork();
    if (sent === 0) wire.write(headOf(transfer, length), 'latin1');
    if (length === undefined) wire.write(`${sent > 0 ? '\r\n' : ''}${bytes.length.toString(16)}\r\n`, 'latin1');
    const hasRoom = wire.write(bytes);
    wire.uncork();
    sent += bytes.length;
    if (!hasRoom) await drained(wire);
  }
  if (sent !== (length ?? sent)) throw mismatch();
  if (wire.destroyed) return;
  if (sent === 0) wire.write(headOf(transfer, 0), 'latin1');
  else if (length === undefined) wire.write('\r\n0\r\n\r\n', 'latin1');
}

export function sendRequest(transfer: Transfer, wire: Wire, done: (error?: unknown) => void): void {
  if (transfer.body) return void then(sendBody(transfer, wire), () => done(), done);
  wire.write(headOf(transfer, 0), 'latin1');
  done();
}
