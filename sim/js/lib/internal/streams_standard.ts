// The Streams standard comes from web-streams-polyfill. This adds the text streams.

import * as standard from 'web-streams-polyfill';
import { TextDecoder, TextEncoder } from './encoding';
import { exposeInterface } from './web_idl';

export * from 'web-streams-polyfill';

/** The standard's internal slots, as the package names them. */
interface Slots {
  _state: 'readable' | 'writable' | 'closed' | 'erroring' | 'errored';
  _storedError: unknown;
  _disturbed: boolean;
  _readableStreamController: { _queue: { length: number }; _started: boolean; error(error: unknown): void };
  _writableStreamController: { error(error: unknown): void };
  _backpressure: boolean;
  _closeRequest?: object;
  _inFlightCloseRequest?: object;
}

export const slots = (stream: object) => stream as Slots;
export const isDisturbed = (stream: object): boolean => slots(stream)._disturbed;
export const isReadable = (stream: object): boolean => slots(stream)._state === 'readable';

class TextStream<In, Out> {
  readonly #transform: standard.TransformStream<In, Out>;

  constructor(convert: (chunk: In) => Out & { length: number }, finish: () => Out & { length: number }) {
    const pass = (output: Out & { length: number }, controller: standard.TransformStreamDefaultController<Out>) => {
      if (output.length > 0) controller.enqueue(output);
    };
    this.#transform = new standard.TransformStream<In, Out>({
      transform: (chunk, controller) => pass(convert(chunk), controller),
      flush: (controller) => pass(finish(), controller),
    });
  }

  get readable() {
    return this.#transform.readable;
  }
  get writable() {
    return this.#transform.writable;
  }
}

export class TextEncoderStream extends TextStream<unknown, Uint8Array> {
  constructor() {
    const encoder = new TextEncoder();
    let halfPair = '';
    const convert = (chunk: unknown) => {
      const text = halfPair + String(chunk);
      halfPair = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      return encoder.encode(halfPair ? text.slice(0, -1) : text);
    };
    super(convert, () => encoder.encode(halfPair));
  }

  get encoding() {
    return 'utf-8';
  }
}

export class TextDecoderStream extends TextStream<Uint8Array, string> {
  readonly #decoder: TextDecoder;

  constructor(...args: ConstructorParameters<typeof TextDecoder>) {
    const decoder = new TextDecoder(...args);
    super(
      (chunk) => decoder.decode(chunk, { stream: true }),
      () => decoder.decode(),
    );
    this.#decoder = decoder;
  }

  get encoding() {
    return this.#decoder.encoding;
  }
  get fatal() {
    return this.#decoder.fatal;
  }
  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }
}

exposeInterface(TextEncoderStream);
exposeInterface(TextDecoderStream);
