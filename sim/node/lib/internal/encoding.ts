// TextEncoder and TextDecoder (https://encoding.spec.whatwg.org), for UTF-8 and UTF-16LE.
import { bytesOf, isAnyArrayBuffer, isUint8Array } from './buffer/bytes';
import { decode, encode, isWellFormedUtf8, utf16le, utf8 } from './buffer/codecs';
import { codedError, invalidArgType } from './errors';
import { refuse } from './refuse';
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

interface Encoding {
  name: string;
  labels: RegExp;
  /** How many bytes at the end are the start of a character that the next chunk may complete. */
  unfinished(bytes: Uint8Array): number;
  /** Replaces what is ill-formed, or returns undefined for it if `fatal`. */
  decode(bytes: Uint8Array, fatal: boolean): string | undefined;
}

const loneSurrogates = /\p{Surrogate}/gu;

const encodings: Encoding[] = [
  {
    name: 'utf-8',
    labels: /^(utf-?8|unicode-1-1-utf-8|unicode11utf8|(x-)?unicode20utf8)$/,
    unfinished(bytes) {
      for (let count = 1; count <= Math.min(3, bytes.length); count++) {
        const lead = bytes[bytes.length - count];
        if (lead < 0xc2 || lead > 0xf4) continue;
        // A valid start that is cut short decodes as exactly one replacement character.
        const needed = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
        return count < needed && decode(bytes.subarray(-count), utf8) === '\ufffd' ? count : 0;
      }
      return 0;
    },
    decode: (bytes, fatal) => (fatal && !isWellFormedUtf8(bytes) ? undefined : decode(bytes, utf8)),
  },
  {
    name: 'utf-16le',
    labels: /^(utf-16(le)?|ucs-2|(cs)?unicode|unicodefeff|iso-10646-ucs-2)$/,
    unfinished(bytes) {
      const odd = bytes.length % 2;
      const endsInLeadSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
      return odd + (endsInLeadSurrogate ? 2 : 0);
    },
    decode(bytes, fatal) {
      const cut = this.unfinished(bytes);
      const units = utf16le.read(bytes, 0, bytes.length - cut);
      const text = units.replace(loneSurrogates, '\ufffd') + (cut ? '\ufffd' : '');
      return fatal && text !== units ? undefined : text;
    },
  },
];

function checkedOptions(options: unknown): Record<string, unknown> {
  if (options === undefined || options === null) return {};
  if (Object(options) !== options) throw invalidArgType('options', 'of type object', options);
  return options as Record<string, unknown>;
}

const noBytes = new Uint8Array(0);

export class TextDecoder {
  readonly #encoding: Encoding;
  readonly #fatal: boolean;
  readonly #ignoreBOM: boolean;
  #heldBack = noBytes;
  #atStart = true;

  constructor(label: unknown = 'utf-8', options?: unknown) {
    const name = `${label}`.trim().toLowerCase();
    const { fatal, ignoreBOM } = checkedOptions(options);
    this.#encoding = encodings.find(({ labels }) => labels.test(name)) ?? refuse(`TextDecoder for '${name}'`);
    this.#fatal = Boolean(fatal);
    this.#ignoreBOM = Boolean(ignoreBOM);
  }

  decode(input: unknown = noBytes, options?: unknown): string {
    const { stream } = checkedOptions(options);
    const bytes = this.#afterHeldBack(input);
    const end = bytes.length - (stream ? this.#encoding.unfinished(bytes) : 0);
    const text = this.#encoding.decode(bytes.subarray(0, end), this.#fatal);
    const dropsBOM = this.#atStart && !this.#ignoreBOM;
    this.#heldBack = text === undefined ? noBytes : bytes.slice(end);
    this.#atStart = !stream || (this.#atStart && !text);
    if (text !== undefined) return dropsBOM && text.startsWith('\ufeff') ? text.slice(1) : text;
    const message = `The encoded data was not valid for encoding ${this.encoding}`;
    throw codedError(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
  }

  get encoding(): string {
    return this.#encoding.name;
  }

  get fatal(): boolean {
    return this.#fatal;
  }

  get ignoreBOM(): boolean {
    return this.#ignoreBOM;
  }

  #afterHeldBack(input: unknown): Uint8Array {
    if (!ArrayBuffer.isView(input) && !isAnyArrayBuffer(input)) {
      const message = 'The "list" argument must be an instance of SharedArrayBuffer, ArrayBuffer or ArrayBufferView.';
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    if (this.#heldBack.length === 0) return bytesOf(input);
    const joined = new Uint8Array(this.#heldBack.length + input.byteLength);
    joined.set(this.#heldBack);
    joined.set(bytesOf(input), this.#heldBack.length);
    return joined;
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    if (depth < 0) return this;
    return `${this.constructor.name} ${inspectInside(pick(this, ['encoding', 'fatal', 'ignoreBOM']), options)}`;
  }
}
exposeInterface(TextDecoder);
