// In Chrome, a Blob is read from the browser process.
import { queueFromOutside } from '../tasks';
import { type ByteStream, concatenate } from './bytes';
import { Feed } from './feed';

export const readBlob = <Result>(parts: Uint8Array[], convert: (bytes: Uint8Array) => Result): Promise<Result> =>
  new Promise((resolve) => queueFromOutside('networking', () => resolve(convert(concatenate(parts))), 'blobRead'));

export const streamBlob = (parts: Uint8Array[]): ByteStream => Feed.ofBlob(concatenate(parts)).stream();
