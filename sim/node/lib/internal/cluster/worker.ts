import EventEmitter from '../../events';
import type { Peer } from './channel';

export type WorkerProcess = Peer & { exitCode?: unknown; signalCode?: unknown };

/** What is alike in the primary's view of a worker and the worker's view of itself. */
export abstract class Worker<Process extends WorkerProcess = WorkerProcess> extends EventEmitter {
  exitedAfterDisconnect: boolean | undefined = undefined;

  constructor(
    public state: string,
    readonly id: number,
    readonly process: Process,
  ) {
    super();
    process.on('error', (error: unknown) => this.emit('error', error));
    process.on('message', (...args: unknown[]) => this.emit('message', ...args));
  }

  abstract disconnect(): this;
  abstract destroy(signal?: unknown): void;

  kill(signal?: unknown): void {
    this.destroy(signal);
  }

  send(...args: unknown[]): boolean {
    return this.process.send(...args);
  }

  isConnected(): boolean {
    return this.process.connected;
  }

  isDead(): boolean {
    return this.process.exitCode != null || this.process.signalCode != null;
  }
}
