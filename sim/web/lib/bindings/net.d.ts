// sim/loop/browser/net says what these mean, and numbers the kinds. The page's own host is '', port 0.
interface Bindings {
  net: {
    wayOf(host: string, port: number, method: string, target: string): number;
    /** The slot is run for each piece of news. `file`, unless it is '', answers a request that has no route. */
    send(
      slot: number,
      host: string,
      port: number,
      method: string,
      target: string,
      headerLines: string,
      body: Uint8Array,
      cache: number,
      file: string,
      fileType: string,
    ): number;
    takeHead(request: number): [status: string, statusText: string, ...namesAndValues: string[]];
    takeBytes(request: number): Uint8Array;
    askForRest(request: number, withHead: boolean): number;
    waitFor(request: number): void;
    close(request: number): void;
    // Object URLs.
    addObject(url: string, type: string, bytes: Uint8Array): void;
    removeObject(url: string): void;
    findObject(url: string): [type: string, bytes: Uint8Array] | undefined;
  };
}
