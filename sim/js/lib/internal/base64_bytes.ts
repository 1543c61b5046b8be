const native = binding('bytes');

/** The caller has checked the digits, which need no padding. */
export function fromBase64(digits: string): Uint8Array {
  const bytes = new Uint8Array(Math.floor((digits.length * 3) / 4));
  return bytes.slice(0, native.writeBase64(digits, bytes, 0, bytes.length));
}

export const toBase64 = (bytes: Uint8Array) => native.readBase64(bytes, 0, bytes.length) as string;
