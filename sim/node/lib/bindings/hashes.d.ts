/** The memory of a C++ object, which the program must never get hold of. */
type NativeHandle<Kind> = { readonly handleOf: Kind };

interface Bindings {
  hashes: {
    /** Undefined if there is no such digest. The other functions take only names that it knows. */
    describe(name: string): [size: number, isExtendable: 0 | 1] | undefined;
    start(name: string): NativeHandle<'hash'>;
    startKeyed(name: string, key: Uint8Array): NativeHandle<'hash'> | undefined;
    copy(hash: NativeHandle<'hash'>): NativeHandle<'hash'>;
    update(hash: NativeHandle<'hash'>, data: Uint8Array): void;
    finish(hash: NativeHandle<'hash'>, size: number): ArrayBuffer;
    names(): string[];
    /** Why OpenSSL last failed, if it said. */
    takeError(): [text?: string, library?: string, reason?: string];
  };
}
