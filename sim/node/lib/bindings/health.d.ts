interface Bindings {
  /** See sim/loop/node/loop_health.h. */
  health: {
    addSampler(periodMs: number): number;
    enableSampler(sampler: number, enables: boolean): void;
    forgetLastRound(sampler: number): void;
    takeGaps(sampler: number): [nanoseconds: number, count: number][];
    /** Undefined until the loop starts. */
    loopTimes(): [idleMs: number, activeMs: number] | undefined;
  };
}
