// Each number that comes back is 0 or an error as libuv numbers it, unless said otherwise. A port below 0 makes the host
// the path of a Unix socket.
interface Bindings {
  sockets: {
    /** `kind` is a SocketEvent::Kind. After `closed`, the slot is free. */
    setListener(listener: (slot: number, kind: number, error: number, bytes?: ArrayBuffer) => void): void;
    /** `isAccepted` takes the connection whose event is running. */
    create(slot: number, isAccepted: boolean): void;
    /** Takes an accepted connection from its handle, for another process to `expect` before it makes one. */
    giveAway(slot: number): number;
    expect(connection: number): void;
    bind(slot: number, host: string, port: number, ipv6Only: boolean, reusePort: boolean): number;
    listen(slot: number, backlog: number): number;
    connect(slot: number, host: string, port: number): number;
    setReading(slot: number, reads: boolean): number;
    /** 1 means that a `written` event follows. */
    write(slot: number, bytes: Uint8Array): number;
    shutdown(slot: number): number;
    close(slot: number, withReset: boolean): void;
    setRef(slot: number, ref: boolean): void;
    setNoDelay(slot: number, noDelay: boolean): void;
    limitReads(slot: number, bytes: number): void;
    /** In bytes. */
    unsent(slot: number): number;
    address(slot: number, ofPeer: boolean): [host: string, port: number] | number;
    shortestForm(ip: string): string | undefined;
    hasRoute(host: string, port: number): boolean;
    isVirtual(): boolean;
    /** A pool job, whose result is a list of addresses or an error. */
    lookUp(jobSlot: number, name: string, family: number, flags: number): void;
  };
}
