// What http needs of a connection. It is usually a net.Socket, but a program may supply any duplex stream.

import { loadBuiltin } from '../modules/builtins';
import type { Duplex, StreamModule } from '../stream/types';
import type { OutgoingMessage } from './outgoing';
import type { Parser } from './parser';

// The release's own classes, which for Node 10 are not the library's.
export const { Stream, Readable } = loadBuiltin('stream') as StreamModule;

export interface Wire extends Duplex {
  connecting?: boolean;
  timeout?: number;
  setTimeout?(ms: number, listener?: Callback): unknown;
  setNoDelay?(isOn?: boolean): unknown;
  setKeepAlive?(isOn?: boolean, delay?: number): unknown;
  destroySoon?(): void;
  ref?(): unknown;
  unref?(): unknown;

  // Packages rely on these, which http itself puts there.
  server?: object | null;
  parser?: Parser | null;
  _httpMessage?: OutgoingMessage | null;
  _hadError?: boolean;
  /** Held back because responses have piled up. */
  _paused?: boolean;
}

export const corksOf = (wire: Wire | null): number => wire?._writableState?.corked ?? 0;
export const isFull = (wire: Wire): boolean => Boolean(wire._writableState?.needDrain);

export function closeWhenSent(wire: Wire): void {
  if (wire.destroySoon) wire.destroySoon();
  else wire.end();
}

export function keepReading(wire: Wire | null): void {
  if (wire && !wire._paused && wire.readable) wire.resume();
}

export type Listeners = Record<string, Callback>;

export function listen(wire: Wire, listeners: Listeners): void {
  for (const type of Object.keys(listeners)) wire.on(type, listeners[type]);
}

export function unlisten(wire: Wire, listeners: Listeners, types = Object.keys(listeners)): void {
  for (const type of types) wire.removeListener(type, listeners[type]);
}
