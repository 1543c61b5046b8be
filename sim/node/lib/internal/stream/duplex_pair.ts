// Two streams, each of which reads what is written to the other.
import { Duplex } from '../../stream';
import { nextTick } from '../ticks';
import { release } from './release';
import type { Done, Options } from './types';

class DuplexSide extends Duplex {
  #peer!: DuplexSide;
  /** The peer's write, which is done when this side asks for more. */
  #unread?: Done;

  static pair(options?: Options): DuplexSide[] {
    const [one, other] = [new DuplexSide(options), new DuplexSide(options)];
    one.#peer = other;
    other.#peer = one;
    return [one, other];
  }

  override _read(): void {
    const done = this.#unread;
    this.#unread = undefined;
    done?.();
  }

  override _write(chunk: Uint8Array, _encoding: string, done: Done): void {
    if (chunk.length === 0) return nextTick(done);
    this.#peer.push(chunk);
    this.#peer.#unread = done;
  }

  override _final(done: Done): void {
    this.#peer.on('end', done).push(null);
  }

  override _destroy(error: unknown, done: Done): void {
    const peer = this.#peer;
    if (release.pairsShareDestroy && !peer.destroyed) {
      nextTick(() => peer.destroyed || (error ? peer.destroy() : peer.push(null)));
    }
    done(error);
  }
}

export const duplexPair = DuplexSide.pair;
