interface Bindings {
  atomics: {
    /** Returns once no other loop can touch shared memory before now. If true, `endOperation` must follow. */
    beginOperation(array: unknown, index: unknown): boolean;
    endOperation(): void;
    wait(array: ArrayBufferView, index: number, value: number | bigint, ms: number): 'ok' | 'not-equal' | 'timed-out';
    /** False if the cell holds another value. Otherwise a notify reaches the port, as if its other end had closed. */
    beginWaiting(array: ArrayBufferView, index: number, value: number | bigint, port: number): boolean;
    /** False if it has been notified. */
    /** Comes before a use of that element, or a write of any. Gives false if the view need not be told of again. */
    touch(view: ArrayBufferView, index?: number): boolean;
    stopWaiting(array: ArrayBufferView, index: number, port: number): boolean;
    notify(array: ArrayBufferView, index: number, most: number): number;
  };
}
