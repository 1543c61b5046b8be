// The Streams standard, and how Node prints its classes.

import * as standard from 'web-streams-polyfill';
import { isReadable, slots } from './streams_standard';
import { nextTick } from './ticks';
import { customInspect, type InspectOptions, inspectInside } from './web_class';
import './web_streams/for_node_streams';
import { invalidState, release, requireKnownTurns } from './web_streams/slots';

export * from './streams_standard';

function printAs<Instance>(
  Class: { prototype: Instance; name: string },
  describe: (instance: Instance) => object,
): void {
  Object.defineProperty(Class.prototype, customInspect, {
    configurable: true,
    writable: true,
    value(this: Instance, depth: number, options: InspectOptions) {
      return depth < 0 ? this : `${Class.name} ${inspectInside(describe(this), options)}`;
    },
  });
}

/** For the library's own use. */
export const ownTransformer = {};

export const pipe: typeof import('./web_streams/pipe').pipe = (...args) =>
  require<typeof import('./web_streams/pipe')>('./web_streams/pipe').pipe(...args);
export const streamFrom = (source: object): standard.ReadableStream =>
  require<typeof import('./web_streams/from')>('./web_streams/from').streamFrom(source);

Object.assign(require<object>('web-streams-polyfill'), {
  deferTee: nextTick,
  invalidState,
  followsDirectly: release.followsDirectly,
  admitTransform: (transformer: unknown) => transformer === ownTransformer || requireKnownTurns('TransformStream'),
  skipsAhead: ({ _ownerReadableStream: stream }: { _ownerReadableStream: object }) =>
    release.iteratorSkipsAhead && isReadable(stream) && slots(stream)._readableStreamController._queue.length > 0,
  pipe(source: standard.ReadableStream, target: standard.WritableStream, ...options: never[]) {
    requireKnownTurns('piping a web stream');
    const [preventClose, preventAbort, preventCancel, signal] = options;
    return pipe(source, target, { preventClose, preventAbort, preventCancel, signal });
  },
  from(source: object) {
    requireKnownTurns('ReadableStream.from');
    return streamFrom(source);
  },
});

printAs(standard.ReadableStream, (stream) => ({
  locked: stream.locked,
  state: slots(stream)._state,
  supportsBYOB: slots(stream)._readableStreamController instanceof standard.ReadableByteStreamController,
}));
printAs(standard.WritableStream, (stream) => ({ locked: stream.locked, state: slots(stream)._state }));
