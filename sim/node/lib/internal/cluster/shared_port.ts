// A port that the primary listens on for its workers. Each connection goes to the worker that has been free longest.

import { Handle } from '../net/handle';
import { Server } from '../net/server';
import type { Channel, Order } from './channel';

export class SharedPort {
  readonly #members = new Set<Channel>();
  readonly #free = new Set<Channel>();
  readonly #connections = new Set<number>();
  readonly #server: Server;
  #handle?: Handle;

  constructor(
    private readonly key: string,
    { address, port, backlog, ipv6Only }: Order,
  ) {
    this.#server = new Server().setMaxListeners(0);
    this.#server.listen(port >= 0 ? { port, host: address, backlog, ipv6Only } : { path: address, backlog });
    this.#server.once('listening', () => {
      this.#handle = this.#server._handle as Handle;
      this.#handle.onConnection = (accepted) => typeof accepted !== 'number' && this.#distribute(accepted.giveAway());
    });
  }

  has(worker: Channel): boolean {
    return this.#members.has(worker);
  }

  add(worker: Channel, answer: (result: Order) => void): void {
    this.#members.add(worker);
    const admit = () => {
      answer({ address: this.#handle?.address('local') });
      this.#offer(worker);
    };
    if (this.#handle) return admit();
    this.#server.once('listening', admit);
    this.#server.once('error', ({ errno }: { errno: number }) => answer({ errno }));
  }

  /** Says whether it was the last, so that the port is now closed. */
  remove(worker: Channel): boolean {
    this.#free.delete(worker);
    if (!this.#members.delete(worker) || this.#members.size > 0) return false;
    for (const connection of this.#connections) Handle.receive(connection, 'socket').close();
    this.#connections.clear();
    this.#server.close();
    return true;
  }

  #distribute(connection: number): void {
    if (this.#members.size === 0) return Handle.receive(connection, 'socket').close();
    this.#connections.add(connection);
    const [worker] = this.#free;
    if (this.#free.delete(worker)) this.#offer(worker);
  }

  #offer(worker: Channel): void {
    if (!this.#members.has(worker)) return;
    const [connection] = this.#connections;
    if (!this.#connections.delete(connection)) return void this.#free.add(worker);
    worker.tell({ act: 'connection', key: this.key, connection }, ({ isAccepted }) => {
      if (!isAccepted) this.#distribute(connection);
      this.#offer(worker);
    });
  }
}
