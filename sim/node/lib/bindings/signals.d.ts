interface Bindings {
  signals: {
    /** Nothing for a name that is no signal's. */
    numberOf(name: string): number | undefined;
    /** Only under real I/O. The first `emit` given for a signal is the one that is called. */
    listen(signal: number, listens: boolean, emit: () => unknown): void;
  };
}
