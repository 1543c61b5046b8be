// How bytes pass between a socket's stream and its handle.

import buffer from '../../buffer';
import type { Done } from '../stream/types';
import { callError, errnos, netError } from './errors';
import type { Handle } from './handle';
import { release } from './release';
import { inner } from './state';
import type { Socket } from './types';

const { Buffer } = buffer;

export interface Piece {
  chunk: string | Uint8Array;
  encoding: string;
}

const toBytes = ({ chunk, encoding }: Piece): Uint8Array =>
  typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;

export const sizeOf = (pieces: Piece[]): number => pieces.reduce((sum, piece) => sum + toBytes(piece).length, 0);

export function attach(socket: Socket, handle: Handle): void {
  socket._undestroy();
  socket._sockname = null;
  socket._handle = socket[inner].counts = handle;
  handle.onRead = (errno, bytes) => receive(socket, handle, errno, bytes);
  renewBuffer(socket, handle);
}

function renewBuffer(socket: Socket, handle: Handle): void {
  const { reader } = socket[inner];
  if (!reader) return;
  const next = reader.next?.();
  if (next instanceof Uint8Array) reader.buffer = next;
  handle.limitReads(reader.buffer.length);
}

export function startReading(socket: Socket): void {
  const errno = socket._handle?.reading === false && socket._handle.setReading(true);
  if (errno) socket.destroy(callError(errno, 'read'));
}

function receive(socket: Socket, handle: Handle, errno: number, bytes?: ArrayBuffer): void {
  socket._unrefTimer();
  if (errno) return void socket.destroy(callError(errno, 'read'));
  if (bytes) {
    if (!socket.destroyed && !deliver(socket, handle, bytes) && !socket.destroyed) handle.setReading(false);
  } else if (!socket._readableState.endEmitted) {
    socket.push(null);
    socket.read(0);
  }
}

/** Says whether more is welcome. */
function deliver(socket: Socket, handle: Handle, bytes: ArrayBuffer): boolean {
  const { reader } = socket[inner];
  if (!reader) return socket.push(Buffer.from(bytes));
  reader.buffer.set(new Uint8Array(bytes));
  const answer = reader.callback.call(socket, bytes.byteLength, reader.buffer);
  renewBuffer(socket, handle);
  return answer !== false;
}

function failWrite(socket: Socket, error: Error, done: Done): void {
  if (release.managesOwnLife) socket.destroy(error, done);
  else done(error);
}

function sendOnceConnected(socket: Socket, pieces: Piece[], done: Done): void {
  const giveUp = () => done(netError('ERR_SOCKET_CLOSED_BEFORE_CONNECTION'));
  socket[inner].waiting = sizeOf(pieces);
  socket.once('connect', () => {
    socket.removeListener('close', giveUp);
    send(socket, pieces, done);
  });
  if (!release.managesOwnLife) socket.once('close', giveUp);
}

export function send(socket: Socket, pieces: Piece[], done: Done): void {
  if (socket.connecting) return sendOnceConnected(socket, pieces, done);
  const { _handle: handle, [inner]: state } = socket;
  state.waiting = 0;
  if (!handle) return failWrite(socket, netError('ERR_SOCKET_CLOSED'), done);
  socket._unrefTimer();
  const bytes = pieces.length === 1 ? toBytes(pieces[0]) : Buffer.concat(pieces.map(toBytes));
  const errno = handle.write(bytes, (result) => afterWrite(socket, result, done));
  if (errno) failWrite(socket, callError(errno, 'write'), done);
  else if (handle.isWriting) state.unsent = bytes.length;
  else done();
}

function afterWrite(socket: Socket, errno: number, done: Done): void {
  socket[inner].unsent = 0;
  if (socket.destroyed && release.managesOwnLife) return;
  if (errno && (!socket.destroyed || release.cancelledWritesFail))
    return failWrite(socket, callError(errno, 'write'), done);
  socket._unrefTimer();
  done(null);
}

export function finish(socket: Socket, done: Done): void {
  if (release.endsUnconnectedSockets ? socket.connecting : socket.pending) {
    return void socket.once('connect', () => socket._final(done));
  }
  if (!socket._handle) return done();
  const afterShutdown = () => {
    done();
    if (release.managesOwnLife && !socket.destroyed && (!socket.readable || socket._readableState.ended))
      socket.destroy();
  };
  if (socket._handle.shutdown(afterShutdown) === errnos.ENOTCONN) afterShutdown();
}
