interface Bindings {
  workers: {
    /** Runs the slot for each letter, to be unpacked. `queue` is the loop's number for a MessagePort, or -1. */
    listen(port: number, slot: number, queue: number): void;
    /** Gives the worker's number. It adopts `door`, which must have been released. */
    start(door: number): number;
    /** Ends this loop after the task that is running. */
    close(): void;
    /** Blocks for as long as a file takes to come. */
    waitForScript(latencyMs: number): void;
  };
}
