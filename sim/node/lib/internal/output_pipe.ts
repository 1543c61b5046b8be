// process.stdout and process.stderr: pipes that take every write at once.

import EventEmitter from '../events';
import { codedError, invalidArgType } from './errors';
import { conform } from './surface';
import { nextTick } from './ticks';

const native = binding('process');

function toData(chunk: unknown, encoding: unknown): string | ArrayBufferView {
  if (chunk === null) throw codedError(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (ArrayBuffer.isView(chunk)) return chunk;
  if (typeof chunk !== 'string') {
    throw invalidArgType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk);
  }
  if (typeof encoding !== 'string' || encoding === 'utf8') return chunk;
  return require<typeof import('../buffer')>('../buffer').default.Buffer.from(chunk, encoding);
}

export class OutputPipe extends EventEmitter {
  readonly writable = true;
  #answer?: { callback: unknown; times: number };

  constructor(readonly fd: 1 | 2) {
    super();
  }

  write(chunk: unknown, encoding?: unknown, callback: unknown = encoding): boolean {
    native.print(this.fd, toData(chunk, encoding));
    this.#answerOnATick(callback);
    return true;
  }

  // Writes in a row that share a callback also share a tick.
  #answerOnATick(callback: unknown): void {
    if (this.#answer && this.#answer.callback === callback) {
      this.#answer.times++;
      return;
    }
    if (typeof callback !== 'function') return;
    const answer = (this.#answer = { callback, times: 1 });
    nextTick(() => {
      this.#answer = undefined;
      while (answer.times-- > 0) callback(null);
    });
  }
}

export const createPipe = (fd: 1 | 2): OutputPipe => conform(new OutputPipe(fd), 'process.stdout');
