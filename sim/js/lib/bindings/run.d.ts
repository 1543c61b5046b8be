interface Bindings {
  run: {
    cores(): number;
    seed(): number;
    elapsedMs(): number;
    /** The same, for a field that the program may never look at. A search varies it only after `noteStampSeen`. */
    stampMs(): number;
    noteStampSeen(): void;
    /** The same, for the library's own bookkeeping. No search varies it. */
    typicalMs(): number;
    startDate(): number;
    /** Only in a traced run: a function that gives the next task a note for its label, or the program's callback. */
    describer(): ((noteOrCallback: unknown) => void) | undefined;
    block(ms: number): void;
    /** Spends the cost `intlLoad`. */
    loadIntl(): void;
  };
}
