import type { Emitter } from '../../events';
import type { Done, Duplex, Options } from '../stream/types';
import type { Timeout } from '../timers';
import type { AddressInfo, Handle } from './handle';
import type { inner } from './state';

/** What a socket keeps from the program. */
export interface SocketState {
  timer?: Timeout;
  noDelay: boolean;
  typeOfService: number;
  /** How much of the write under way was unsent at the last look. */
  unsent: number;
  /** The bytes of a write that waits for the connection. */
  waiting: number;
  resets: boolean;
  /** The option `onread`. */
  reader?: { buffer: Uint8Array; next?: () => unknown; callback: Callback };
  /** The last handle, whose counts outlive it. */
  counts: { bytesRead: number; bytesWritten: number };
}

// The members with an underscore are Node's: undocumented, but packages use them.
export interface Socket extends Duplex {
  [inner]: SocketState;
  connecting: boolean;
  timeout?: number;
  server: Server | null;
  autoSelectFamilyAttemptedAddresses?: string[];
  readonly pending: boolean;
  readonly readyState: string;
  readonly bytesRead: number;
  readonly bytesWritten: number;
  readonly remoteAddress?: string;
  readonly remotePort?: number;
  readonly localAddress?: string;
  readonly localPort?: number;
  _handle: Handle | null;
  _server: Server | null;
  _host: string | null;
  _hadError: boolean;
  _peername?: AddressInfo | null;
  _sockname: AddressInfo | null;
  connect(...args: unknown[]): this;
  address(): Partial<AddressInfo>;
  setTimeout(ms: number, callback?: Callback): this;
  setNoDelay(noDelay?: unknown): this;
  setKeepAlive(enable?: unknown, delay?: number): this;
  destroySoon(): void;
  resetAndDestroy(): this;
  ref(): this;
  unref(): this;
  _final(done: Done): void;
  _onTimeout(): void;
  _unrefTimer(): void;
  _getpeername(): Partial<AddressInfo>;
}

export interface Server extends Emitter {
  allowHalfOpen: boolean;
  pauseOnConnect: boolean;
  noDelay?: boolean;
  keepAlive?: boolean;
  keepAliveInitialDelay?: number;
  highWaterMark?: number;
  maxConnections?: number;
  readonly listening: boolean;
  _handle: Handle | null;
  _connections: number;
  _connectionKey?: string;
  _listeningId: number;
  _pipeName?: string;
  _unref: boolean;
  listen(...args: unknown[]): this;
  close(callback?: unknown): this;
  address(): AddressInfo | string | null;
  getConnections(callback: Callback): this;
  ref(): this;
  unref(): this;
  _emitCloseIfDrained(): void;
}

/** These can be extended, or called on an object as before there were classes. */
export interface Class<Instance> {
  new (options?: Options | Callback, listener?: Callback): Instance;
  (this: object, options?: Options | Callback, listener?: Callback): void;
  prototype: Instance;
}
