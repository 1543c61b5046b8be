// When the reading of a Blob ends, in Node.

import { setImmediate } from '../immediates';
import { profile } from '../profile';
import { delayed, resolved } from '../promises';
import { type ByteStream, closeByteStream, concatenate, streams } from './bytes';

/** Each part takes a microtask turn. */
export const readBlob = <Result>(parts: Uint8Array[], convert: (bytes: Uint8Array) => Result): Promise<Result> =>
  delayed(resolved(convert(concatenate(parts))), parts.length + 1);

export function streamBlob(parts: Uint8Array[]): ByteStream {
  let next = 0;
  return new (streams().ReadableStream)({
    type: 'bytes',
    pull: (controller) => {
      while (parts[next]?.length === 0) next++;
      if (next === parts.length) return closeByteStream(controller);
      controller.enqueue(parts[next++].slice());
      return profile.blobStreamsWaitForImmediates
        ? new Promise<void>((resolve) => void setImmediate(resolve))
        : resolved();
    },
  });
}
