// Node 10's `stream` module, which is version 3 of the package.
import * as current from '../../stream';
import type { StreamModule } from './types';

function Stream(this: object): void {
  current.Stream.call(this);
}
Stream.prototype = current.Stream.prototype;

const classes = {
  Readable: require<StreamModule['Readable']>('readable-stream-3/lib/_stream_readable'),
  Writable: require<StreamModule['Writable']>('readable-stream-3/lib/_stream_writable'),
  Duplex: require<StreamModule['Duplex']>('readable-stream-3/lib/_stream_duplex'),
  Transform: require<StreamModule['Transform']>('readable-stream-3/lib/_stream_transform'),
  PassThrough: require<StreamModule['PassThrough']>('readable-stream-3/lib/_stream_passthrough'),
};

// Sockets and file streams are built on the current classes, and must still pass for instances of these.
for (const name of ['Readable', 'Duplex', 'Transform'] as const) {
  Object.defineProperty(classes[name], Symbol.hasInstance, {
    value(this: Callback, value: object) {
      const prototypes = this === classes[name] ? [this.prototype, current[name].prototype] : [this.prototype];
      return prototypes.some((prototype) => Object.prototype.isPrototypeOf.call(prototype, value));
    },
  });
}

export default Object.assign(Stream, classes, {
  pipeline: require<Callback>('readable-stream-3/lib/internal/streams/pipeline'),
  finished: require<Callback>('readable-stream-3/lib/internal/streams/end-of-stream'),
  Stream,
  _isUint8Array: Reflect.get(current.Stream, '_isUint8Array'),
  _uint8ArrayToBuffer: Reflect.get(current.Stream, '_uint8ArrayToBuffer'),
});
