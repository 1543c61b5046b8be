/** A script's name, then a line and column from 1. Line 0 means that the place is unknown. */
type Place = [script: string, line: number, column: number];

/** V8's stack frame object, as far as we use it. */
interface CallSite {
  getFileName(): string | null | undefined;
  getFunctionName(): string | null;
  getLineNumber(): number | null;
  getColumnNumber(): number | null;
  getPosition(): number;
  isAsync(): boolean;
  isEval(): boolean;
}

/** What C++ calls. Keep in step with js::Hook. */
interface Hooks {
  formatStack(error: object, sites: CallSite[]): unknown;
  /** `event` is a v8::PromiseRejectEvent. */
  trackRejection(event: number, promise: Promise<unknown>, value: unknown): void;
  importDynamically(referrer: string | undefined, specifier: string, attributes: string[]): Promise<unknown>;
  fillImportMeta(module: number, meta: Record<string, unknown>): void;
  evaluateSynthetic(module: number): void;
  /** Says whether the checkpoint is to go round again. */
  reportRejections(): boolean;
  handleUncaught(error: unknown, ...thrownAt: Place): void;
  runMain(): void;
  runCallback(slot: number): void;
  runResult(slot: number, result: unknown): void;
  runTimers(firstSlot: number): void;
  /** Reads the timers, so that the processor has them at hand when they run, and gives their callbacks. */
  fetchTimers(...slots: number[]): unknown[];
  runImmediate(slot: number): void;
  emitBeforeExit(): void;
  emitExit(): void;
  exitCode(): number;
  deliverInput(selector: string, gesture: 'press' | 'release'): void;
  /** The line that opened something which keeps the loop alive. */
  placeOfWait(): string | undefined;
}

interface Bindings {
  realm: {
    /** The function that wraps a file of the library, if there is such a file. */
    compileBuiltin(id: string): Callback | undefined;
    setHooks(hooks: Partial<Hooks>): void;
    withSpareStack(action: () => void): void;
    stepsSoFar(): number;
    /** It fails to match once it has backtracked that often. The flags `d`, `g` and `y` are dropped. */
    limitedRegExp(source: string, flags: string, backtracks: number): RegExp;
    originalColumn(script: string, line: number, offset: number, column: number): number;
    /** The text of the program's function whose instrumented text begins so, or ''. */
    originalFunction(beginning: string): string;
    /** Where the error was made or, for a syntax error, found. */
    placeOfError(error: unknown): Place;
    /** In a browser, of the last `throw` of anything but a new error. */
    placeOfLastThrow(): Place;
    /** Makes the program's running call that place. */
    noteThrow(): void;
    nameStepsScript(script: string): void;
    stepAt(script: string, line: number): [name: string, line: number, column: number] | undefined;
    /** Text for any value, without running any of the program's code. */
    describe(value: unknown): string;
    refuse(message: string): never;
    /** The line of the program that is running, for a message. Empty if there is none. */
    currentPlace(): string;
    /** Whether the program will drop the size that it is reading, or only scroll by it. */
    isReadingUnseenSize(): boolean;
    /** The script of each frame, innermost first. Built-ins have no frame, and `eval`'s code has no name. */
    callingScripts(most: number): string[];
    /** Of 64 bits each. */
    wordsIn(value: bigint): number;
  };
}
