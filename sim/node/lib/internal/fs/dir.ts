// fs.Dir and opendir.

import { codedError } from '../errors';
import { rejected } from '../promises';
import { nextTick } from '../ticks';
import { validateFunction, validateInteger } from '../validate';
import { encoded, largestUint32, type Options, paths, toOptions, toPath } from './arguments';
import { constants } from './constants';
import { Listing } from './listing';
import { release } from './release';
import { Dirent } from './stats';
import { mapped, runLater, runNow, type Steps } from './steps';

const closedError = () => codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');

const promiseFrom = <Result>(start: (callback: Callback) => void): Promise<Result> =>
  new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result))));

export class Dir {
  readonly #listing: Listing;
  readonly #options: Options;
  /** Read, but not handed out yet; the next is last. */
  #buffered: [folder: string, entry: FileEntry][] = [];
  /** Subdirectories, which are read synchronously whatever the form. */
  readonly #below: Listing[] = [];
  /** The calls that came while a read was on the pool. */
  #waiting?: (() => void)[];
  #isClosed = false;

  constructor(listing: Listing, options: Options) {
    this.#listing = listing;
    this.#options = { bufferSize: 32, ...options };
    validateInteger(this.#options.bufferSize, 'options.bufferSize', 1, largestUint32);
  }

  get path(): string {
    return this.#listing.path;
  }

  *#fill(listing: Listing): Steps {
    const entries = yield* listing.read(this.#options.bufferSize);
    this.#buffered = entries.reverse().map((entry) => [listing.path, entry]);
  }

  #hasEntryAtHand(): boolean {
    for (let listing; this.#buffered.length === 0 && (listing = this.#below.shift());) {
      runNow(this.#fill(listing));
      if (this.#buffered.length > 0) this.#below.push(listing);
    }
    return this.#buffered.length > 0;
  }

  #take(): Dirent | null {
    const next = this.#buffered.pop();
    if (!next) return null;
    const [folder, [name, type]] = next;
    if (release.listsTrees && this.#options.recursive && type === constants.UV_DIRENT_DIR) {
      this.#below.push(runNow(Listing.open(paths().join(folder, name))));
    }
    return new Dirent(encoded(name, this.#options), type, folder);
  }

  #readThen(callback: Callback, mayAnswerAtOnce: boolean): void {
    if (this.#isClosed) throw closedError();
    if (this.#waiting) return void this.#waiting.push(() => this.#readThen(callback, mayAnswerAtOnce));
    if (this.#hasEntryAtHand()) {
      return mayAnswerAtOnce ? void callback(null, this.#take()) : nextTick(callback, null, this.#take());
    }
    const waiting: (() => void)[] = (this.#waiting = []);
    const reading = mapped(this.#fill(this.#listing), () => this.#take());
    runLater(reading, 'callback', (failed, outcome) => {
      nextTick(() => {
        this.#waiting = undefined;
        for (const retry of waiting) retry();
      });
      if (failed) callback(outcome);
      else callback(null, outcome);
    });
  }

  #checkIdle(): void {
    if (this.#isClosed) throw closedError();
    if (!this.#waiting) return;
    const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
    throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
  }

  read(): Promise<Dirent | null>;
  read(callback: unknown): void;
  read(callback?: unknown): unknown {
    if (this.#isClosed && !release.closedDirRejects) throw closedError();
    if (callback === undefined) return promiseFrom((done) => this.#readThen(done, true));
    validateFunction(callback, 'callback');
    return this.#readThen(callback, false);
  }

  readSync(): Dirent | null {
    this.#checkIdle();
    if (!this.#hasEntryAtHand()) runNow(this.#fill(this.#listing));
    return this.#take();
  }

  close(callback?: unknown): unknown {
    if (callback === undefined)
      return this.#isClosed ? rejected(closedError()) : promiseFrom((done) => this.close(done));
    validateFunction(callback, 'callback');
    if (this.#isClosed) return nextTick(callback, closedError());
    if (this.#waiting) return void this.#waiting.push(() => this.close(callback));
    this.#isClosed = true;
    return runLater(this.#listing.close(), 'callback', () => callback(null));
  }

  closeSync(): void {
    this.#checkIdle();
    this.#isClosed = true;
    runNow(this.#listing.close());
  }

  async *entries(): AsyncGenerator<Dirent> {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator](): AsyncGenerator<Dirent> {
    return this.entries();
  }

  [Symbol.dispose](): void {
    if (!this.#isClosed) this.closeSync();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (!this.#isClosed) await this.close();
  }
}

export function opendir(given: unknown, settings: unknown): Steps<Dir> {
  const [path, options] = [toPath(given), toOptions(settings)];
  return mapped(Listing.open(path), (listing) => new Dir(listing, options));
}
