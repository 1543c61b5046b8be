// A slot stands for waiting work in `agent.slots`. Sources and priorities are numbered as in internal/tasks.ts.
interface Bindings {
  loop: {
    queueTask(slot: number, source: number, delayMs: number, priority: number): void;
    /** From outside the main thread, after so many milliseconds plus the cost of that name, if there is one. */
    queueAfter(slot: number, source: number, cost: string, ms: number): void;
    setPriority(slot: number, priority: number): void;
    startTimer(slot: number, ms: number, repeats: boolean): void;
    requestAnimationFrame(slot: number, window: number): void;
    requestIdleCallback(slot: number, timeoutMs: number): void;
    cancel(slot: number): void;
    /** Gives true if the loop needs `noteChange` for a change that is sure to show. */
    invalidate(): boolean;
    noteChange(): void;
    /** As that callback is about to be told it. */
    frameTime(callback: unknown): number;
    /** Undefined if the running idle callback has timed out. */
    idleDeadline(): number | undefined;
    addPort(): number;
    startPort(port: number): void;
    sendToPort(slot: number, port: number): void;
    broadcast(slot: number, isFirstChannel: boolean): void;
    queueMicrotask(job: () => void): void;
    checkpoint(): void;
  };
}
