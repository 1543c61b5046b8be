// TextEncoder and TextDecoder (https://encoding.spec.whatwg.org), for UTF-8 and UTF-16LE.
import { bytesOf, isAnyArrayBuffer, isUint8Array } from './buffer/bytes';
import { encode, utf8 } from './buffer/codecs';
import { Decoder, noBytes } from './decoder';
import { codedError, invalidArgType } from './errors';
import { validateString } from './validate';
import { customInspect, exposeInterface, type InspectOptions, inspectInside, pick } from './web_class';

export class TextEncoder {
  get encoding(): string {
    return 'utf-8';
  }

  encode(text: unknown = ''): Uint8Array {
    return encode(`${text}`, utf8);
  }

  encodeInto(text: unknown, bytes: unknown): { read: number; written: number } {
    validateString(text, 'src');
    if (!isUint8Array(bytes)) throw invalidArgType('dest', 'an instance of Uint8Array', bytes);
    const written = utf8.write(text, bytes, 0, bytes.length);
    return { read: utf8.read(bytes, 0, written).length, written };
  }

  [customInspect](): object {
    return pick(this, ['encoding']);
  }
}
exposeInterface(TextEncoder);

function checkedOptions(options: unknown): Record<string, unknown> {
  if (options === undefined || options === null) return {};
  if (Object(options) !== options) throw invalidArgType('options', 'of type object', options);
  return options as Record<string, unknown>;
}

export class TextDecoder {
  readonly #decoder: Decoder;

  constructor(label: unknown = 'utf-8', options?: unknown) {
    this.#decoder = new Decoder(`${label}`, checkedOptions(options));
  }

  decode(input: unknown = noBytes, options?: unknown): string {
    const { stream } = checkedOptions(options);
    if (!ArrayBuffer.isView(input) && !isAnyArrayBuffer(input)) {
      const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    const text = this.#decoder.decode(bytesOf(input), Boolean(stream));
    if (text !== undefined) return text;
    const message = `The encoded data was not valid for encoding ${this.encoding}`;
    throw codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }

  get encoding(): string {
    return this.#decoder.encoding.name;
  }

  get fatal(): boolean {
    return this.#decoder.fatal;
  }

  get ignoreBOM(): boolean {
    return this.#decoder.ignoreBOM;
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    if (depth < 0) return this;
    return `${this.constructor.name} ${inspectInside(pick(this, ['encoding', 'fatal', 'ignoreBOM']), options)}`;
  }
}
exposeInterface(TextDecoder);
