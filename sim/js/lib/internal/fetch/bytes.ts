// Bytes, and streams of them, for bodies and blobs.

import { encodeUtf8 } from '../decoder';
import { TextDecoder } from '../encoding';
import type { ReadableStream } from '../web_streams';

export type ByteStream = ReadableStream<Uint8Array>;

export const streams = () => require<typeof import('../web_streams')>('../web_streams');

export const utf8Bytes = encodeUtf8;
export const utf8Text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** Always a new array, with a buffer of its own. */
export function concatenate(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** Gives undefined for anything but a buffer or a view of one. */
export function copyOfBytes(source: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength).slice();
  return source instanceof ArrayBuffer ? new Uint8Array(source).slice() : undefined;
}

/** Ends a byte stream, and a read into the reader's own buffer with it. */
export function closeByteStream(controller: import('../web_streams').ReadableByteStreamController): void {
  try {
    controller.close();
    controller.byobRequest?.respond(0);
  } catch {
    // The reader has cancelled it.
  }
}
