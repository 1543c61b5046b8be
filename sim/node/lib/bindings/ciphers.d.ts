type CipherMode = 'plain' | 'gcm' | 'poly1305' | 'other';

interface Bindings {
  /** False or undefined is a failure, which `hashes.takeError` may explain. */
  ciphers: {
    describe(name: string): [mode: CipherMode, keySize: number, ivSize: number] | undefined;
    start(name: string, encrypts: boolean): NativeHandle<'cipher'> | undefined;
    setIvSize(cipher: NativeHandle<'cipher'>, size: number): boolean;
    setKey(cipher: NativeHandle<'cipher'>, key: Uint8Array, iv: Uint8Array): boolean;
    setPadding(cipher: NativeHandle<'cipher'>, pads: boolean): void;
    authenticate(cipher: NativeHandle<'cipher'>, data: Uint8Array): boolean;
    update(cipher: NativeHandle<'cipher'>, data: Uint8Array): CryptoResult;
    finish(cipher: NativeHandle<'cipher'>): CryptoResult;
    getTag(cipher: NativeHandle<'cipher'>, size: number): ArrayBuffer;
    setTag(cipher: NativeHandle<'cipher'>, tag: Uint8Array): void;
    names(): string[];
  };
}
