// What a Worker and its thread tell each other, apart from the program's own messages.

import { Readable, Writable } from '../../stream';
import { state } from '../exit';
import type { Done } from '../stream/types';
import { internals, type MessagePort } from './ports';

export type StreamName = 'stdin' | 'stdout' | 'stderr';
type Chunk = { chunk: unknown; encoding: string };

export interface Load {
  type: 'load';
  /** A path, or else the text of a script or module. */
  entry: { path: string } | { script: string } | { module: string };
  port: MessagePort;
  /** For the one message that says that the worker is online. */
  online: MessagePort;
  workerData: unknown;
  environmentData: Map<unknown, unknown>;
  name: string;
  hasStdin: boolean;
  resourceLimits: object;
}

export type Note =
  | Load
  | { type: 'error'; error: unknown }
  | { type: 'output'; stream: StreamName; chunks: Chunk[] }
  | { type: 'wants more'; stream: StreamName };

/** The port between them. A stream that is waiting for the other side keeps the loop alive through it. */
export class Control {
  readonly streams: Partial<Record<StreamName, ReadableWorkerStdio | WritableWorkerStdio>> = {};
  #waiting = 0;

  constructor(
    readonly port: MessagePort,
    onNote: (note: Note) => void,
  ) {
    internals.manage(port).on('message', (note: Note) => {
      if (note.type === 'wants more') return (this.streams[note.stream] as WritableWorkerStdio | undefined)?.goOn();
      if (note.type !== 'output') return onNote(note);
      for (const { chunk, encoding } of note.chunks)
        (this.streams[note.stream] as ReadableWorkerStdio).push(chunk, encoding);
    });
    port.start();
  }

  send(note: Note, transfers: unknown[] = []): void {
    internals.send(this.port, note, transfers, `worker ${note.type}`);
  }

  wait(change: 1 | -1): void {
    this.#waiting += change;
    if (this.#waiting > 0) this.port.ref();
    else this.port.unref();
  }
}

export class ReadableWorkerStdio extends Readable {
  readonly #control: Control;
  readonly #name: StreamName;
  #holds: 'not yet' | 'yes' | 'never';

  constructor(control: Control, name: StreamName, keepsAlive: boolean) {
    super();
    [this.#control, this.#name, this.#holds] = [control, name, keepsAlive ? 'not yet' : 'never'];
    control.streams[name] = this;
    this.on('end', () => this.#holds === 'yes' && control.wait(-1));
  }

  override _read(): void {
    if (this.#holds === 'not yet') {
      this.#holds = 'yes';
      this.#control.wait(1);
    }
    this.#control.send({ type: 'wants more', stream: this.#name });
  }
}

/** It sends one batch at a time, and holds the rest until the reader asks: a blocked loop on either side delays it. */
export class WritableWorkerStdio extends Writable {
  readonly #control: Control;
  readonly #name: StreamName;
  readonly #writesThroughExit: boolean;
  #done?: Done;

  constructor(control: Control, name: StreamName, writesThroughExit = false) {
    super({ decodeStrings: false });
    [this.#control, this.#name, this.#writesThroughExit] = [control, name, writesThroughExit];
    control.streams[name] = this;
  }

  override _writev(chunks: Chunk[], done: Done): void {
    this.#send(chunks.map(({ chunk, encoding }) => ({ chunk, encoding })));
    if (state.exiting && this.#writesThroughExit) return done();
    this.#done = done;
    this.#control.wait(1);
  }

  override _final(done: Done): void {
    this.#send([{ chunk: null, encoding: '' }]);
    done();
  }

  goOn(): void {
    const done = this.#done;
    if (!done) return;
    this.#done = undefined;
    done();
    this.#control.wait(-1);
  }

  #send(chunks: Chunk[]): void {
    this.#control.send({ type: 'output', stream: this.#name, chunks });
  }
}
