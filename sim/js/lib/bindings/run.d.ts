interface Bindings {
  run: {
    cores(): number;
    seed(): number;
    elapsedMs(): number;
    startDate(): number;
    /** Only in a traced run: a function that gives the next task a note for its label, or the program's callback. */
    describer(): ((noteOrCallback: unknown) => void) | undefined;
    block(ms: number): void;
  };
}
