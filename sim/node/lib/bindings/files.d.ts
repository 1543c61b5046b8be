type FileKind = 'file' | 'directory' | 'link' | 'character' | 'block' | 'fifo' | 'socket';

// Paths are absolute and normal. A number in place of a result is an errno.
interface Bindings {
  files: {
    status(path: string, followLinks: boolean): [kind: FileKind, size: number] | number;
    readBytes(path: string): ArrayBuffer | number;
    readText(path: string): string | undefined;
    realPath(path: string): string | number;
    list(path: string): string[] | number;
    /** Spends the time of synchronous operations, which is the least that one takes: no thread has to wake. */
    chargeOperations(count: number): void;
  };
}
