/** Opaque. It must stay out of the program's reach, and is of no use after `close`. */
type CodecHandle = ArrayBuffer & { brand: 'codec' };

/** The last three are there if the call failed. */
type CodecProgress = [read: number, written: number, message?: string, errno?: number, code?: string];

interface Bindings {
  zlib: {
    /** Each gives undefined if the settings are turned down. */
    openZlib(
      format: number,
      windowBits: number,
      level: number,
      memLevel: number,
      strategy: number,
      dictionary: Uint8Array,
    ): CodecHandle | undefined;
    openBrotli(format: number, parameters: Int32Array): CodecHandle | undefined;
    runNow(handle: CodecHandle, flush: number, input: Uint8Array, output: Uint8Array): CodecProgress;
    runOnPool(slot: number, handle: CodecHandle, flush: number, input: Uint8Array, output: Uint8Array): void;
    reset(handle: CodecHandle): void;
    tune(handle: CodecHandle, level: number, strategy: number): void;
    close(handle: CodecHandle): void;
    crc32(data: Uint8Array, start: number): number;
  };
}
