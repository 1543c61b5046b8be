/** With a slot from `jobSlot`, the work is a pool job whose callback gets the result. Without one, the call blocks. */
type CryptoSlot = number | undefined;
/** Undefined if OpenSSL failed. */
type CryptoResult = ArrayBuffer | undefined;

interface Bindings {
  /** A digest must be one that `hashes.describe` knows. `demand` is internal/crypto/demand.ts's. */
  cryptoJobs: {
    pbkdf2(
      slot: CryptoSlot,
      demand: number,
      digest: string,
      password: Uint8Array,
      salt: Uint8Array,
      rounds: number,
      size: number,
    ): CryptoResult;
    scryptAccepts(n: number, r: number, p: number, maxMemory: number): boolean;
    scrypt(
      slot: CryptoSlot,
      demand: number,
      password: Uint8Array,
      salt: Uint8Array,
      size: number,
      n: number,
      r: number,
      p: number,
      maxMemory: number,
    ): CryptoResult;
    hkdf(
      slot: CryptoSlot,
      digest: string,
      key: Uint8Array,
      salt: Uint8Array,
      info: Uint8Array,
      size: number,
    ): CryptoResult;
    digest(slot: CryptoSlot, digest: string, data: Uint8Array): CryptoResult;
    /** In a virtual run, the seed and `draw` decide the bytes. */
    random(slot: CryptoSlot, size: number, draw: number): CryptoResult;
  };
}
