// A connection of fetch's, which carries one transfer at a time, and connects again when it has to.

import net from '../../net';
import { type Head, follows, type Part, Scanner } from '../http/scanner';
import { spendOnMessage } from '../http/costs';
import type { Wire } from '../http/wire';
import { setImmediate } from '../immediates';
import { queueMicrotask } from '../ticks';
import { clearTimeout, setUnrefTimeout, type Timeout } from '../timers';
import type { URL } from '../url';
import { connectInPlaceOfTls } from '../http/tls';
import { transportError } from './errors';
import { release } from './release';
import { expectsBody, sendRequest } from './send';
import type { Transfer } from './transfer';

// undici looks at its long timeouts about twice a second, so they come late by up to that much.
const connectTimeout = 10_000;
const silenceTimeout = 300_000;
const lateness = 500;
const usualKeepAlive = 4000;
const longestKeepAlive = 600_000;

export class Connection {
  readonly #origin: URL;
  readonly #onFree: () => void;
  #wire?: Wire;
  #scanner?: Scanner;
  #error?: unknown;
  #timer?: Timeout;
  #isFree = false;

  #transfer?: Transfer;
  #isSent = false;
  #isWriting = false;
  #head?: Head;
  /** What was scanned, and waits for the body's reader to catch up. */
  #unread: [Part, Uint8Array][] = [];
  #isPaused = false;

  #mustClose = false;
  #needsCheck = false;
  #keepAlive = usualKeepAlive;

  constructor(origin: URL, onFree: () => void) {
    this.#origin = origin;
    this.#onFree = onFree;
  }

  start(transfer: Transfer): void {
    this.#transfer = transfer;
    this.#isFree = this.#isSent = false;
    if (transfer.body) queueMicrotask(() => this.#proceed());
    else this.#proceed();
  }

  #proceed(): void {
    const [wire, transfer] = [this.#wire, this.#transfer];
    if (!transfer) return this.#rest();
    if (!wire) return this.#connect();
    if (wire.connecting || wire.destroyed || this.#isSent) return;
    wire.ref!();
    if (this.#needsCheck) {
      this.#needsCheck = false;
      setImmediate(() => this.#proceed());
    } else if (transfer.isAborted) {
      this.#transfer = undefined;
      this.#rest();
    } else {
      this.#send(transfer, wire);
    }
  }

  #rest(): void {
    if (this.#isFree) return;
    this.#isFree = true;
    if (this.#wire?.destroyed === false) {
      this.#wire.unref!();
      this.#giveUpAfter(this.#keepAlive);
    }
    this.#onFree();
  }

  #giveUpAfter(ms: number, error?: () => Error): void {
    clearTimeout(this.#timer);
    this.#timer = setUnrefTimeout(() => (this.#isPaused ? this.#timer!.refresh() : this.#drop(error?.())), ms);
  }

  #drop(error?: unknown): void {
    this.#error ??= error;
    this.#wire?.destroy();
  }

  #connect(): void {
    const { protocol, hostname } = this.#origin;
    const isSecure = protocol === 'https:';
    const host = hostname.replace(/^\[(.*)\]$/, '$1');
    const options = {
      host,
      port: Number(this.#origin.port) || (isSecure ? 443 : 80),
      highWaterMark: 65536,
      noDelay: true,
    };
    const wire: Wire = (this.#wire = isSecure ? connectInPlaceOfTls(options) : net.createConnection(options));
    this.#scanner = new Scanner({
      reads: 'responses',
      whatFollows: ({ status }) =>
        this.#transfer?.method === 'HEAD' || status < 200 ? follows.noBody : follows.asDeclared,
    });
    const message = `Connect Timeout Error (attempted address: ${host}:${options.port}, timeout: ${connectTimeout}ms)`;
    this.#giveUpAfter(connectTimeout + lateness, () => transportError('ConnectTimeoutError', message));
    let hasConnected = false;
    wire.once('connect', () => {
      hasConnected = true;
      wire.on('readable', () => this.#read());
      this.#proceed();
    });
    wire.on('error', (error) => {
      this.#error = error;
      if (!hasConnected) this.#takeTransfer()?.fail(error);
    });
    wire.on('end', () => this.#end());
    wire.on('close', () => this.#close(hasConnected));
  }

  #send(transfer: Transfer, wire: Wire): void {
    this.#isSent = this.#isWriting = true;
    this.#mustClose ||= transfer.closesConnection || (transfer.body !== null && !expectsBody(transfer.method));
    this.#giveUpAfter(silenceTimeout + lateness, () => transportError('HeadersTimeoutError', 'Headers Timeout Error'));
    const abort = (error?: unknown) => {
      if (this.#transfer !== transfer) return;
      this.#takeTransfer();
      if (error) transfer.fail(error);
      this.#drop();
    };
    transfer.attach({ abort, resume: () => this.#transfer === transfer && this.#resume() });
    sendRequest(transfer, wire, (error) => (error ? abort(error) : (this.#isWriting = false)));
  }

  #takeTransfer(): Transfer | undefined {
    const transfer = this.#transfer;
    this.#transfer = this.#head = undefined;
    this.#isSent = this.#isPaused = false;
    return transfer;
  }

  #resume(): void {
    if (!this.#isPaused) return;
    this.#isPaused = false;
    this.#read();
  }

  #read(): void {
    const wire = this.#wire!;
    while (!this.#isPaused && !wire.destroyed) {
      const next = this.#unread.pop();
      if (next) {
        this.#take(...next);
        continue;
      }
      const bytes: Uint8Array | null = wire.read();
      if (!bytes) return;
      this.#unread = this.#scanner!.scan(bytes)
        .reverse()
        .map((part) => [part, bytes]);
    }
  }

  #take(part: Part, bytes: Uint8Array): void {
    const transfer = this.#isSent ? this.#transfer : undefined;
    if (part.kind === 'fault') {
      const reason = `Response does not match the HTTP/1.1 protocol (${part.reason})`;
      if (part.code === 'HPE_HEADER_OVERFLOW')
        this.#drop(transportError('HeadersOverflowError', 'Headers Overflow Error'));
      else this.#drop(transportError('HTTPParserError', reason, part.code));
    } else if (!transfer || (part.kind === 'head' && (part.upgrade || part.status === 100))) {
      this.#drop(transportError('SocketError', part.kind === 'head' && part.upgrade ? 'bad upgrade' : 'bad response'));
    } else if (part.kind === 'head' && part.status >= 200) {
      this.#receiveHead(transfer, part);
    } else if (part.kind === 'body') {
      this.#timer!.refresh();
      if (!transfer.receiveBody(bytes.subarray(part.start, part.end))) this.#isPaused = true;
    } else if (part.kind === 'end' && this.#head) {
      this.#complete();
    }
  }

  #receiveHead(transfer: Transfer, head: Head): void {
    spendOnMessage();
    this.#head = head;
    this.#giveUpAfter(silenceTimeout + lateness, () => transportError('BodyTimeoutError', 'Body Timeout Error'));
    const seconds = /timeout=(\d+)/.exec(transfer.receiveHead(head).get('keep-alive') ?? '')?.[1];
    this.#keepAlive = seconds
      ? Math.min(Number(seconds) * 1000 - release.keepAliveMargin, longestKeepAlive)
      : usualKeepAlive;
    this.#mustClose ||= !head.keepAlive || this.#keepAlive <= 0;
  }

  // The connection is not free until the next immediate, so a request made from the response takes another.
  #complete(): void {
    this.#takeTransfer()!.receiveEnd();
    this.#needsCheck = release.checksIdleConnections;
    if (this.#mustClose || this.#isWriting) this.#drop();
    else setImmediate(() => this.#proceed());
  }

  #end(): void {
    for (const [part, bytes] of this.#unread.splice(0).reverse()) this.#take(part, bytes);
    const endsBody = this.#head && this.#scanner!.finish().some(({ kind }) => kind === 'end');
    if (endsBody) this.#complete();
    else this.#drop(transportError('SocketError', 'other side closed'));
  }

  #close(hasConnected: boolean): void {
    const error = this.#error ?? transportError('SocketError', 'closed');
    clearTimeout(this.#timer);
    this.#scanner!.free();
    this.#wire = this.#error = undefined;
    this.#mustClose = this.#needsCheck = this.#isWriting = false;
    this.#unread = [];
    if (this.#isSent || !hasConnected) this.#takeTransfer()?.fail(error);
    this.#proceed();
  }
}

interface Pool {
  made: number;
  free: { age: number; connection: Connection }[];
}

const pools = new Map<string, Pool>();

/** Uses the oldest of the origin's free connections, or else a new one. */
export function dispatch(transfer: Transfer): void {
  const { url } = transfer;
  const pool = pools.get(url.origin) ?? { made: 0, free: [] };
  pools.set(url.origin, pool);
  const reused = pool.free.sort((one, other) => other.age - one.age).pop();
  if (reused) return reused.connection.start(transfer);
  const age = pool.made++;
  const connection: Connection = new Connection(url, () => pool.free.push({ age, connection }));
  connection.start(transfer);
}
