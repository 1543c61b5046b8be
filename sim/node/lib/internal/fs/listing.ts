import * as calls from './calls';
import { type Steps, unless } from './steps';

/** An open directory. Its entries are those that it has at the first read, in order of name. */
export class Listing {
  #entries?: FileEntry[];
  #next = 0;

  private constructor(readonly path: string) {}

  static *open(path: string): Steps<Listing> {
    yield* calls.list(path, 'opendir');
    return new Listing(path);
  }

  /** Empty at the end. */
  *read(most = 32): Steps<FileEntry[]> {
    if (this.#entries) yield* calls.idle();
    this.#entries ??= (yield* unless(calls.list(this.path, 'readdir'), 'ENOENT', 'ENOTDIR')) ?? [];
    return this.#entries.slice(this.#next, (this.#next += most));
  }

  close(): Steps {
    return calls.idle();
  }
}
