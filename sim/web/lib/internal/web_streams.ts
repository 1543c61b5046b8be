import { ReadableStream } from './streams_standard';

export * from './streams_standard';

Reflect.deleteProperty(ReadableStream, 'from'); // Chrome lacks it.
