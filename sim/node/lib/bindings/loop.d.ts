// A slot is a place in one of the library's tables of waiting work. The loop hands it back when the work is to run.
type Moment = [atMs: number, point: number];

interface Bindings {
  loop: {
    startTimer(slot: number, ms: number, repeats: boolean, ref: boolean, timeout: object): void;
    /** After a timer has returned: runs what comes before the next of its pass, and gives its slot, or -1. */
    nextTimer(): number;
    refreshTimer(slot: number): void;
    clearTimer(slot: number): void;
    clearEndedTimer(ms: number): void;
    refTimer(slot: number, ref: boolean): void;
    timerStart(slot: number): number;
    timerRefs(): number;
    addImmediate(slot: number): void;
    clearImmediate(slot: number): void;
    refImmediate(slot: number, ref: boolean): void;
    immediateRefs(): number;
    nextTick(slot: number): void;
    afterCheckpoint(slot: number): void;
    /** Takes the time of a cost, by its name in `world.costs`. */
    spend(cost: string): void;
    /** Now, for when an order hangs on it: a search may then answer `hasPassed` either way. */
    mark(): Moment;
    hasPassed(...sinceAndMs: [...Moment, number]): boolean;
    queueMicrotask(job: () => void): void;
    /** Each runs the callback once: in the pending phase, in the next poll, or in the close phase. */
    defer(slot: number): void;
    onNextPoll(slot: number): void;
    close(slot: number): void;
    /** Without `ms`, the job takes as long as a file operation. */
    queueWork(slot: number, ms?: number): void;
    // For a search; see sim/loop/node/pool_history.h.
    noteContinuation(): void;
    noteChange(): void;
    resizePool(threads: number, setByProgram: boolean): void;
  };
}
