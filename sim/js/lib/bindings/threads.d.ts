// Ports between loops, each known by an id that means the same in all. See sim/threads/inbox.h.
interface Bindings {
  threads: {
    openChannel(): [number, number];
    openBroadcast(name: string): number;
    /** The port is to travel as its id; whoever gets that calls `adopt`. */
    release(port: number): void;
    adopt(port: number): void;
    close(port: number): void;
    /** 0: not at all; 1: only for the other end's closing; 2: for messages too; 3: only for messages. */
    listen(port: number, listening: number): void;
    /** Clones the value, for `post` to send. The last two arguments are as for `clone`. */
    pack(
      value: unknown,
      buffers: unknown[],
      platformKey: symbol,
      fail: (message: string, value: unknown) => never,
    ): void;
    /** The label names the task in a trace. */
    post(port: number, label: string): void;
    /** Takes a letter that has come, whether or not the port listens. */
    take(port: number): 'message' | 'closed' | 'nothing';
    /** Costs a search nothing: whether the next letter is the last, or a message that has typically come. */
    peek(port: number): 'message' | 'closed' | 'nothing';
    /** The value of the letter that was taken or delivered last. */
    unpack(revive: (data: never) => object): unknown;
    /** 0 in the main loop. */
    number(): number;
    /** The port that the parent gave this loop to begin with, still to be adopted. */
    door(): number;
    hasEngine(child: number): boolean;
    stop(child: number, exitCode: number): void;
    exitCodeOf(child: number): number;
  };
}
