// What a TextDecoder does (https://encoding.spec.whatwg.org), for UTF-8 and UTF-16LE.
import { refuse } from './refuse';
import { charge, rates } from './work';

const native = binding('bytes');

const read = (bytes: Uint8Array) => native.readUtf8(bytes, 0, bytes.length) as string;

export function encodeUtf8(text: string): Uint8Array {
  charge(rates.buffer);
  const bytes = new Uint8Array(native.utf8Length(text));
  native.writeUtf8(text, bytes, 0, bytes.length);
  return bytes;
}

export const isWellFormedUtf8 = (bytes: Uint8Array): boolean => native.compare(encodeUtf8(read(bytes)), bytes) === 0;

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
        return count < needed && read(bytes.subarray(-count)) === '\ufffd' ? count : 0;
      }
      return 0;
    },
    decode: (bytes, fatal) => (fatal && !isWellFormedUtf8(bytes) ? undefined : read(bytes)),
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
      const units = native.readUtf16(bytes, 0, bytes.length - cut) as string;
      const text = units.replace(loneSurrogates, '\ufffd') + (cut ? '\ufffd' : '');
      return fatal && text !== units ? undefined : text;
    },
  },
];

export const noBytes = new Uint8Array(0);

export class Decoder {
  readonly encoding: Encoding;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  #heldBack = noBytes;
  #atStart = true;

  constructor(label: string, { fatal, ignoreBOM }: Record<string, unknown>) {
    const name = label.trim().toLowerCase();
    this.encoding = encodings.find(({ labels }) => labels.test(name)) ?? refuse(`TextDecoder for '${name}'`);
    this.fatal = Boolean(fatal);
    this.ignoreBOM = Boolean(ignoreBOM);
  }

  /** Gives undefined if the decoder is fatal and the bytes are ill-formed. */
  decode(input: Uint8Array, stream: boolean): string | undefined {
    const bytes = this.#afterHeldBack(input);
    const end = bytes.length - (stream ? this.encoding.unfinished(bytes) : 0);
    const text = this.encoding.decode(bytes.subarray(0, end), this.fatal);
    const dropsBOM = this.#atStart && !this.ignoreBOM;
    this.#heldBack = text === undefined ? noBytes : bytes.slice(end);
    this.#atStart = !stream || (this.#atStart && !text);
    return dropsBOM && text?.startsWith('\ufeff') ? text.slice(1) : text;
  }

  #afterHeldBack(input: Uint8Array): Uint8Array {
    if (this.#heldBack.length === 0) return input;
    const joined = new Uint8Array(this.#heldBack.length + input.length);
    joined.set(this.#heldBack);
    joined.set(input, this.#heldBack.length);
    return joined;
  }
}
