// The symbols through which `finished`, `addAbortSignal`, `isReadable` and their like look into a web stream.

import { ReadableStream, WritableStream } from 'web-streams-polyfill';
import { then } from '../promises';
import { isDisturbed, isReadable, slots } from '../streams_standard';

const endings = new WeakMap<object, { promise: Promise<void> }>();

/** The package has no such promise, so this watches the slots from the first time that one is asked for. */
function watchEnding(stream: object): Promise<void> {
  const promise = new Promise<void>((resolve, reject) => {
    const seen = { _state: slots(stream)._state, _storedError: slots(stream)._storedError };
    const settle = (hasError: boolean) => {
      if (seen._state === 'closed') resolve();
      else if (seen._state === 'errored' && hasError) reject(seen._storedError);
    };
    for (const slot of ['_state', '_storedError'] as const) {
      const set = (value: never) => {
        seen[slot] = value;
        // A readable stream stores its error after its state, and a writable one before.
        settle(slot === '_storedError' || stream instanceof WritableStream);
      };
      Object.defineProperty(stream, slot, { get: () => seen[slot], set });
    }
    settle(true);
  });
  then(promise, undefined, () => {});
  return promise;
}

function ending(stream: object): object {
  if (!endings.has(stream)) endings.set(stream, { promise: watchEnding(stream) });
  return endings.get(stream)!;
}

function failer(stream: object): Callback {
  const controller = slots(stream)._readableStreamController ?? slots(stream)._writableStreamController;
  return (error) => controller.error(error);
}

function lay(Class: { prototype: object }, own: Record<string, (stream: object) => unknown>): void {
  const views = {
    'webstream.isClosedPromise': ending,
    'webstream.controllerErrorFunction': failer,
    'stream.errored': (stream: object) => slots(stream)._state === 'errored',
    ...own,
  };
  for (const [name, view] of Object.entries(views)) {
    Object.defineProperty(Class.prototype, Symbol.for(`nodejs.${name}`), {
      configurable: true,
      get() {
        return view(this);
      },
    });
  }
}

lay(ReadableStream, { 'stream.disturbed': isDisturbed, 'stream.readable': isReadable });
lay(WritableStream, { 'stream.writable': (stream) => slots(stream)._state === 'writable' });
