/** With a slot the call is a pool job, and its result goes there. A negative number in place of a result is an error. */
type FileCall<Args extends unknown[], Result = 0> = (slot: number | undefined, ...args: Args) => Result | number;

/** A descriptor or a path, and whether to follow a link at its end. */
type FileTarget = [file: number | string, follow: boolean];
type FileEntry = [name: string, type: number];

interface FileCalls {
  open: FileCall<[path: string, flags: number, mode: number], number>;
  close: FileCall<[fd: number]>;
  /** A negative position means the descriptor's own. */
  read: FileCall<[fd: number, bytes: ArrayBufferView, position: number], number>;
  write: FileCall<[fd: number, bytes: ArrayBufferView, position: number], number>;
  truncate: FileCall<[fd: number, size: number]>;
  sync: FileCall<[fd: number]>;
  /** The ten counts of `fs.Stats`, then its four times in seconds and nanoseconds. */
  status: FileCall<FileTarget, number[]>;
  access: FileCall<[path: string, mode: number]>;
  setMode: FileCall<[...FileTarget, mode: number]>;
  setOwner: FileCall<[...FileTarget, user: number, group: number]>;
  setTimes: FileCall<[...FileTarget, accessed: number, modified: number]>;
  makeDirectory: FileCall<[path: string, mode: number]>;
  makeTemporaryDirectory: FileCall<[prefix: string], string>;
  removeDirectory: FileCall<[path: string]>;
  list: FileCall<[path: string], FileEntry[]>;
  listTree: FileCall<[path: string], FileEntry[]>;
  unlink: FileCall<[path: string]>;
  rename: FileCall<[from: string, to: string]>;
  link: FileCall<[from: string, to: string]>;
  symlink: FileCall<[target: string, path: string]>;
  readLink: FileCall<[path: string], string>;
  realPath: FileCall<[path: string], string>;
  copy: FileCall<[from: string, to: string, flags: number]>;
  copyDirectory: FileCall<[from: string, to: string, flags: number, keepTimes: boolean, keepLinkText: boolean]>;
  /** Opens, reads and closes, but leaves a file of more than `most` bytes open and unread. */
  readWhole: FileCall<
    [path: string, flags: number, most: number],
    ArrayBuffer | [fd: number, size: number] | [readError: number]
  >;
  writeWhole: FileCall<[path: string, flags: number, mode: number, bytes: ArrayBufferView], [writeError: number]>;
  /** Only takes the time of a call. */
  idle: FileCall<[]>;
}

interface Bindings {
  fs: FileCalls & {
    /** Writes to stdout or stderr on the pool. */
    print(slot: number, fd: 1 | 2, bytes: ArrayBufferView): void;
    describeError(errno: number): [code: string, text: string];
  };
}
