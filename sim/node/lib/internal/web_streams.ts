// The Streams standard, and how Node prints its classes.

import * as standard from 'web-streams-polyfill';
import { slots } from './streams_standard';
import { nextTick } from './ticks';
import { customInspect, type InspectOptions, inspectInside } from './web_class';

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

Object.assign(require<object>('web-streams-polyfill'), { deferTee: nextTick });

printAs(standard.ReadableStream, (stream) => ({
  locked: stream.locked,
  state: slots(stream)._state,
  supportsBYOB: slots(stream)._readableStreamController instanceof standard.ReadableByteStreamController,
}));
printAs(standard.WritableStream, (stream) => ({ locked: stream.locked, state: slots(stream)._state }));
