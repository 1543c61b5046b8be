// The library's side of a socket handle. What happens when is decided in sim/loop/node/socket_handle.h.

import { type AsyncContext, currentContext, keepContext, setContext } from '../async_context';
import { type ListedHandle, listHandle, unlistHandle } from '../handles';
import { requests } from '../pool';
import { Slots } from '../slots';
import { forgetWait } from '../waits';

const native = binding('sockets');
const open = new Slots<Handle>();

export interface AddressInfo {
  address: string;
  family: string;
  port: number;
}

type Done = (errno: number) => void;
type Kind = 'socket' | 'server' | 'pipe';

// SocketEvent::Kind.
const events = ['connection', 'connected', 'data', 'end', 'written', 'shutDown', 'closed'] as const;
const requestNames = { connected: 'ConnectWrap', written: 'SimpleWriteWrap', shutDown: 'SimpleShutdownWrap' };
const resourceNames = { socket: 'TCPSocketWrap', server: 'TCPServerWrap', pipe: 'PipeWrap' };

/** Methods give 0 or an errno. Once it is closed, it is not to be used. */
export class Handle implements ListedHandle {
  reading = false;
  bytesRead = 0;
  bytesWritten = 0;
  /** That of its own events. A connect, write or shutdown answers in its caller's. */
  context: AsyncContext;
  onConnection?: (accepted: Handle | number) => void;
  /** Without bytes, it is the end of the stream or an error. */
  onRead?: (errno: number, bytes?: ArrayBuffer) => void;

  readonly #slot = open.add(this);
  readonly #requests: Partial<Record<keyof typeof requestNames, { name: string; done: Done }>> = {};
  #ref = true;
  #isClosing = false;
  #onClosed?: () => void;

  constructor(
    readonly kind: Kind,
    isAccepted = false,
  ) {
    if (!isAccepted) this.context = currentContext();
    native.create(this.#slot, isAccepted);
    listHandle(this);
  }

  get resourceName(): string {
    return resourceNames[this.kind];
  }

  get writeQueueSize(): number {
    return native.unsent(this.#slot);
  }

  get isWriting(): boolean {
    return this.#requests.written !== undefined;
  }

  get isShuttingDown(): boolean {
    return this.#requests.shutDown !== undefined;
  }

  /** Ends this handle but not its connection, for which another process calls `receive`. */
  giveAway(): number {
    const connection = native.giveAway(this.#slot);
    this.close();
    return connection;
  }

  static receive(connection: number, kind: Kind): Handle {
    native.expect(connection);
    return new Handle(kind, true);
  }

  bind(host: string, port: number, { ipv6Only = false, reusePort = false } = {}): number {
    return native.bind(this.#slot, host, port, ipv6Only, reusePort);
  }

  listen(backlog: number): number {
    return native.listen(this.#slot, backlog);
  }

  connect(host: string, port: number, done: Done): number {
    return native.connect(this.#slot, host, port) || this.#await('connected', done);
  }

  setReading(reads: boolean): number {
    this.reading = reads;
    return native.setReading(this.#slot, reads);
  }

  /** `done` is called only if `isWriting` has become true. */
  write(bytes: Uint8Array, done: Done): number {
    this.bytesWritten += bytes.length;
    const result = native.write(this.#slot, bytes);
    return result > 0 ? this.#await('written', done) : result;
  }

  shutdown(done: Done): number {
    return native.shutdown(this.#slot) || this.#await('shutDown', done);
  }

  close(closed?: () => void, withReset = false): void {
    if (this.#isClosing) return;
    this.#isClosing = true;
    this.#onClosed = closed;
    native.close(this.#slot, withReset);
  }

  ref(): void {
    this.#setRef(true);
  }

  unref(): void {
    this.#setRef(false);
  }

  hasRef(): boolean {
    return this.#ref;
  }

  setNoDelay(noDelay: boolean): void {
    if (!this.#isClosing) native.setNoDelay(this.#slot, noDelay);
  }

  limitReads(bytes: number): void {
    if (!this.#isClosing) native.limitReads(this.#slot, bytes);
  }

  address(end: 'local' | 'peer'): AddressInfo | undefined {
    const found = this.kind === 'pipe' || this.#isClosing ? 0 : native.address(this.#slot, end === 'peer');
    if (typeof found === 'number') return undefined;
    return { address: found[0], family: found[0].includes(':') ? 'IPv6' : 'IPv4', port: found[1] };
  }

  #setRef(ref: boolean): void {
    if (this.#isClosing) return;
    this.#ref = ref;
    native.setRef(this.#slot, ref);
  }

  #await(event: keyof typeof requestNames, done: Done): 0 {
    const request = { name: requestNames[event], done: keepContext(done) };
    requests.add((this.#requests[event] = request));
    return 0;
  }

  #receive(event: (typeof events)[number], errno: number, bytes?: ArrayBuffer): void {
    if (this.context && !(event in requestNames)) setContext(this.context);
    switch (event) {
      case 'connection':
        return this.onConnection?.(errno || new Handle(this.kind === 'pipe' ? 'pipe' : 'socket', true));
      case 'data':
      case 'end':
        this.bytesRead += bytes?.byteLength ?? 0;
        return this.onRead?.(errno, bytes);
      case 'closed':
        open.take(this.#slot);
        unlistHandle(this);
        forgetWait(this);
        return this.#onClosed?.();
    }
    const request = this.#requests[event];
    if (!request) return;
    this.#requests[event] = undefined;
    try {
      request.done(errno);
    } finally {
      requests.delete(request);
    }
  }

  static {
    native.setListener((slot, kind, errno, bytes) => open.get(slot).#receive(events[kind], errno, bytes));
  }
}
