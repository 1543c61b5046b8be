interface Bindings {
  workers: {
    /** It comes before any port is made. For a message, the listener calls `unpack`. */
    servePortsBy(listener: (port: number, isMessage: boolean) => void): void;
    keepAlive(keeps: boolean): void;
    // Each gives a new port its place in the order in which the poll phase serves them.
    place(port: number): void;
    putFirst(port: number): void;
    putLast(port: number): void;
    isServing(port: number): boolean;
    /** `env` has names and values in turn. `life` closes when the child has ended. */
    start(
      isProcess: boolean,
      file: string,
      directory: string,
      args: string[],
      env: string[],
      door: number,
    ): [child: number, life: number, pid: number];
    isForked(): boolean;
    catchSignal(signal: number, catches: boolean): void;
    catchesSignal(child: number, signal: number): boolean;
  };
}
