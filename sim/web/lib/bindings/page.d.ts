interface Bindings {
  page: {
    /** Gives the first value that it was ever offered. */
    shareAgent<Agent>(offered: Agent): Agent;
    /** Makes a global object, and boots a library of its own in it. */
    addWindow(): object;
    globalOf(object: object): object;
    runScript(text: string, name: string, linesBefore: number): unknown;
    /** The program's absolute path. */
    file(): string;
    isHidden(): boolean;
    /** Milliseconds since the page began. Unlike the program's look at the clock, this takes no time. */
    now(): number;
    steps(): [source: string, format: 'classic' | 'module'] | undefined;
    readText(path: string): string | undefined;
    print(fd: 1 | 2, text: string): void;
  };
}
