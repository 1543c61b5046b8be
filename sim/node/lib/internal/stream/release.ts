// How streams differ between releases. tools/stream_patches.mjs has the stream package read this.
import { major } from '../profile';

export const release = {
  highWaterMark: major >= 22 ? 65536 : 16384,
};
