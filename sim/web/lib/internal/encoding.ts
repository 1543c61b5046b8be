// https://encoding.spec.whatwg.org/#api
import { exposeInterface, failed } from '../dom/idl';
import { Decoder, encodeUtf8, noBytes } from './decoder';

const native = binding('bytes');

export class TextEncoder {
  get encoding(): string {
    return 'utf-8';
  }

  encode(text: unknown = ''): Uint8Array {
    return encodeUtf8(`${text}`);
  }

  encodeInto(text: unknown, bytes: Uint8Array): { read: number; written: number } {
    const written = native.writeUtf8(`${text}`, bytes, 0, bytes.length);
    return { read: (native.readUtf8(bytes, 0, written) as string).length, written };
  }
}
exposeInterface(TextEncoder);

const opening = failed('decode', 'TextDecoder');

function bytesOf(input: unknown): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (binding('inspect').isArrayBuffer(input)) return new Uint8Array(input as ArrayBuffer);
  throw new TypeError(`${opening}parameter 1 is not of type 'ArrayBuffer'.`);
}

export class TextDecoder {
  readonly #decoder: Decoder;

  constructor(label: unknown = 'utf-8', options: Record<string, unknown> | null = null) {
    this.#decoder = new Decoder(`${label}`, options ?? {});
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

  decode(input: unknown = noBytes, options: { stream?: unknown } | null = null): string {
    const text = this.#decoder.decode(bytesOf(input), Boolean(options?.stream));
    if (text === undefined) throw new TypeError(`${opening}The encoded data was not valid.`);
    return text;
  }
}
exposeInterface(TextDecoder);
