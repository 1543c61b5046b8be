interface Bindings {
  page: {
    /** Gives the first value that it was ever offered. */
    shareAgent<Agent>(offered: Agent): Agent;
    /** Makes a global object, and boots a library of its own in it. */
    addWindow(): object;
    globalOf(object: object): object;
    /** The program's absolute path. */
    file(): string;
    isHidden(): boolean;
    isWorker(): boolean;
    /** Gives 0, but the run is refused in the question's words if another answer would change what it prints. */
    guess(question: string, answers: number): number;
    /** Adds one more answer to a guess's others. */
    doubt(question: string, answer: number): void;
    /** Milliseconds since the page began. Unlike the program's look at the clock, this takes no time. */
    now(): number;
    /** The same, as the program may get to see it. */
    stamp(): number;
    steps(): [source: string, format: 'classic' | 'module'] | undefined;
    readText(path: string): string | undefined;
    readUndecoded(path: string): Uint8Array | undefined;
    /** How `world.network` answers a GET, with no body if that is a failure. The page's own host is '', port 0. */
    route(host: string, port: number, target: string): [latencyMs: number, body: string | undefined] | undefined;
    setDeadline(inMs: number): number;
    mustYield(deadline: number, isHarmless: boolean): boolean;
    print(fd: 1 | 2, text: string): void;
  };
}
