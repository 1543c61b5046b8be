import { queueFromOutside, queueTask } from '../tasks';
import { type ByteStream, closeByteStream, streams } from './bytes';

/** Bytes as they reach the page. Any number of bodies may read one feed. */
export class Feed {
  readonly chunks: Uint8Array[] = [];
  isComplete = false;
  /** Even a complete feed can be spoiled. */
  failure?: { reason: unknown };
  /** Called when the first reader comes. */
  onDemand?: () => void;
  onCancel?: () => void;
  readonly #readers = new Set<() => void>();

  static of(bytes: Uint8Array): Feed {
    const feed = new Feed();
    feed.add(bytes, true);
    return feed;
  }

  /** A Blob's bytes are in the browser process. */
  static ofBlob(bytes: Uint8Array): Feed {
    const feed = new Feed();
    feed.onDemand = () => queueFromOutside('networking', () => feed.add(bytes, true), 'blobRead');
    return feed;
  }

  add(bytes: Uint8Array, isLast: boolean): void {
    if (bytes.length > 0) this.chunks.push(bytes);
    this.isComplete = isLast;
    for (const tell of this.#readers) tell();
  }

  spoil(reason: unknown): void {
    this.failure ??= { reason };
    for (const tell of this.#readers) tell();
  }

  /** Calls `tell` after each change. */
  follow(tell: () => void): void {
    const { onDemand } = this;
    this.onDemand = undefined;
    onDemand?.();
    this.#readers.add(tell);
  }

  /** What has come is in the stream at once. Each later piece takes a task to get there. */
  stream(): ByteStream {
    let passed = 0;
    return new (streams().ReadableStream)({
      type: 'bytes',
      start: (controller) => {
        const pass = () => {
          if (this.failure) return controller.error(this.failure.reason);
          while (passed < this.chunks.length) controller.enqueue(this.chunks[passed++].slice());
          if (this.isComplete) closeByteStream(controller);
        };
        pass();
        this.follow(() => (this.failure ? pass() : queueTask('networking', pass)));
      },
      cancel: () => {
        passed = Infinity;
        this.onCancel?.();
      },
    });
  }
}
