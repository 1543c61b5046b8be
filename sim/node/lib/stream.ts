import { matchRelease } from './internal/stream/additions';
import type * as types from './internal/stream/types';

const stream = require<types.StreamModule>('readable-stream/lib/stream');
matchRelease(stream);

// Named here as well, since the module itself loses what the release lacks.
export const { Stream, Readable, Writable, Duplex, Transform, PassThrough } = stream;
export const { finished, pipeline, destroy, addAbortSignal, getDefaultHighWaterMark } = stream;
export type Stream = types.Stream;
export type Readable = types.Readable;
export type Writable = types.Writable;
export type Duplex = types.Duplex;
export type Transform = types.Transform;
export type PassThrough = types.Transform;

export default stream;
