interface Bindings {
  process: {
    major(): 10 | 18 | 20 | 22 | 24 | 26;
    hasRealIo(): boolean;
    /** False in a worker thread or a forked process. */
    isMainLoop(): boolean;
    pid(): number;
    directory(): string;
    /** The program's file, then its arguments. */
    arguments(): string[];
    environment(): [name: string, value: string][];
    steps(): [source: string, format: 'commonjs' | 'module'] | undefined;
    /** The program's text, if that came on standard input. */
    piped(): string | undefined;
    /** Gives the number of bytes. */
    print(fd: 1 | 2, data: string | ArrayBufferView): number;
    exit(code: number): never;
  };
}
