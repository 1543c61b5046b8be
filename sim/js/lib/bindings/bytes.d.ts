interface Bindings {
  /** Each `start` and `end` must lie within the bytes. */
  bytes: {
    utf8Length(text: string): number;
    /** Writes as many whole characters as fit, and returns the number of bytes. */
    writeUtf8(text: string, bytes: Uint8Array, start: number, end: number): number;
    /** The readers return undefined for text that is too long for a string. */
    readUtf8(bytes: Uint8Array, start: number, end: number): string | undefined;
    readLatin1(bytes: Uint8Array, start: number, end: number): string | undefined;
    readUtf16(bytes: Uint8Array, start: number, end: number): string | undefined;
    readHex(bytes: Uint8Array, start: number, end: number): string | undefined;
    readBase64(bytes: Uint8Array, start: number, end: number): string | undefined;
    readBase64url(bytes: Uint8Array, start: number, end: number): string | undefined;
    /** These decode as leniently as Node does, and return the number of bytes. */
    writeHex(text: string, bytes: Uint8Array, start: number, end: number): number;
    writeBase64(text: string, bytes: Uint8Array, start: number, end: number): number;
    compare(left: Uint8Array, right: Uint8Array): -1 | 0 | 1;
    find(bytes: Uint8Array, wanted: Uint8Array, from: number, forwards: boolean): number;
    /** Own enumerable keys, symbols included, without the cost of listing an array's indices. */
    namedKeys(object: object): (string | symbol)[];
  };
}
