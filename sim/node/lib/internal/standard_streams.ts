// process.stdin, stdout and stderr. They are pipes: the input is empty, and the outputs take every write at once.
import * as streams from '../stream';
import { Buffer } from './buffer/class';
import { profile } from './profile';
import { refuse } from './refuse';
import type { Done, Options } from './stream/types';
import { conform } from './surface';
import { callbacks, nextTick } from './ticks';

const native = binding('process');
const loop = binding('loop');
const isFirst = profile.streamsAreFirstGeneration;
const { Duplex } = isFirst ? require<typeof import('./stream/first')>('./stream/first').default : streams;

/** Node's are instances of `net.Socket`. */
class Socket extends Duplex {
  readonly _type = 'pipe';

  constructor(
    readonly fd: number,
    options: Options,
  ) {
    super({ allowHalfOpen: false, emitClose: false, decodeStrings: false, ...options });
  }
}

export class Output extends Socket {
  readonly _isStdio = true;
  bytesWritten = 0;
  #isShut = false;
  /** The callback of the console's writes, which must not end the program if they fail. */
  readonly ignoreFailure = (error: unknown) =>
    error && this.listenerCount('error') === 0 && this.once('error', () => {});

  constructor(fd: 1 | 2) {
    super(fd, { readable: false });
  }

  override _write(chunk: string | Uint8Array, encoding: string, done: Done): void {
    if (this.#isShut)
      return done(Object.assign(new Error('write EPIPE'), { errno: -32, code: 'EPIPE', syscall: 'write' }));
    const data = typeof chunk === 'string' && encoding !== 'utf8' ? Buffer.from(chunk, encoding) : chunk;
    native.print(this.fd as 1 | 2, data);
    this.bytesWritten += Buffer.byteLength(data);
    done();
  }

  override _writev(chunks: { chunk: string | Uint8Array; encoding: string }[], done: Done): void {
    const parts = chunks.map(({ chunk, encoding }) =>
      typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
    );
    this._write(Buffer.concat(parts), 'buffer', done);
  }

  override _read(): void {}

  override _final(done: Done): void {
    this.#isShut = true;
    loop.defer(callbacks.add(done));
  }

  /** The descriptor stays open, so the stream comes back to life. */
  override _destroy(error: unknown, done: Done): void {
    done(error);
    this._undestroy();
    nextTick(() => this.emit('close'));
  }
}

export class Input extends Socket {
  #isReading = false;

  constructor() {
    if (native.hasRealIo()) refuse('process.stdin under real I/O');
    super(0, { writable: false, allowHalfOpen: isFirst });
    this.on('pause', () => nextTick(() => this.readableFlowing || this.#stopReading()));
    if (isFirst) this.on('end', () => this.destroy());
  }

  override _read(): void {
    this.#isReading = true;
    loop.onNextPoll(
      callbacks.add(() => {
        if (!this.#isReading) return;
        this.#isReading = false;
        this.push(null);
        this.read(0);
      }),
    );
  }

  override _destroy(error: unknown, done: Done): void {
    this.#stopReading();
    loop.close(callbacks.add(() => this.emit('close', Boolean(error))));
    done(error);
  }

  #stopReading(): void {
    this.#isReading = this._readableState.reading = false;
  }
}

for (const kind of [Output, Input]) Object.defineProperty(kind, 'name', { value: Socket.name });

export const createOutput = (fd: 1 | 2): Output => conform(new Output(fd), 'process.stdout');
export const createInput = (): Input => conform(new Input(), 'process.stdin');
