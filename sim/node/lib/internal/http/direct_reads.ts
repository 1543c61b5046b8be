// A server's parser takes bytes straight from its socket's handle, past the stream, until the program listens for them.

import { Socket } from '../../net';
import { Buffer } from '../buffer/class';
import type { Bytes } from './outgoing';
import { listen, unlisten, type Wire } from './wire';

/** Does nothing for a stream that has no handle. Gives a function that undoes it. */
export function takeReads(wire: Wire, read: (bytes: Bytes) => void): () => void {
  if (!(wire instanceof Socket) || !wire._handle) return () => {};
  const socket: Socket = wire;
  const handle = wire._handle;
  const { onRead } = handle;
  handle.onRead = (errno, bytes) => {
    if (!bytes) return onRead!(errno);
    socket._unrefTimer();
    read(Buffer.from(bytes));
  };
  const setReading = (reads: boolean) => socket._handle?.reading === !reads && handle.setReading(reads);
  const listeners = {
    pause: () => setReading(false),
    resume: () => ((wire as Wire)._paused ? wire.pause() : setReading(true)),
    newListener: (type: unknown) => (type === 'data' || type === 'readable') && giveBack(),
  };
  function giveBack(): void {
    handle.onRead = onRead;
    unlisten(wire, listeners);
  }
  listen(wire, listeners);
  return giveBack;
}
