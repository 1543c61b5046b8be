// Blob and File: https://w3c.github.io/FileAPI/

import { exposeInterface } from '../web_idl';
import { readBlob, streamBlob } from './blob_reading';
import { type ByteStream, concatenate, copyOfBytes, utf8Bytes, utf8Text } from './bytes';
import { faults, finishClass } from './runtime';

interface BlobOptions {
  type?: unknown;
  lastModified?: unknown;
}

/** Nothing changes these arrays. */
export let partsOf: (blob: Blob) => Uint8Array[];

function validType(type: unknown = ''): string {
  const text = `${type}`;
  return /[^\x20-\x7e]/.test(text) ? '' : text.toLowerCase();
}

export class Blob {
  #parts: Uint8Array[];
  readonly #type: string;

  static {
    partsOf = (blob) => blob.#parts;
  }

  constructor(sources: Iterable<unknown> = [], options?: BlobOptions) {
    if (typeof sources !== 'object' || typeof sources?.[Symbol.iterator] !== 'function') {
      throw faults.blobParts();
    }
    this.#parts = [];
    for (const source of sources) {
      const parts = source instanceof Blob ? source.#parts : [copyOfBytes(source) ?? utf8Bytes(`${source}`)];
      for (const part of parts) this.#parts.push(part);
    }
    this.#type = validType(options?.type);
  }

  get size(): number {
    return this.#parts.reduce((size, part) => size + part.length, 0);
  }

  get type(): string {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = ''): Blob {
    return new Blob([concatenate(this.#parts).subarray(start, end)], { type });
  }

  arrayBuffer(): Promise<ArrayBufferLike> {
    return readBlob(this.#parts, (bytes) => bytes.buffer);
  }

  text(): Promise<string> {
    return readBlob(this.#parts, utf8Text);
  }

  bytes(): Promise<Uint8Array> {
    return readBlob(this.#parts, (bytes) => bytes);
  }

  stream(): ByteStream {
    return streamBlob(this.#parts);
  }
}

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(...args: [parts: Iterable<unknown>, name: unknown, options?: BlobOptions]) {
    if (args.length < 2) throw faults.fileArguments(args.length);
    const [parts, name, options] = args;
    super(parts, options);
    this.#name = `${name}`;
    this.#lastModified = options?.lastModified === undefined ? Date.now() : Number(options.lastModified) || 0;
  }

  get name(): string {
    return this.#name;
  }

  get lastModified(): number {
    return this.#lastModified;
  }
}

exposeInterface(Blob);
exposeInterface(File);
finishClass(Blob, ['size', 'type']);
finishClass(File, ['size', 'type', 'name', 'lastModified']);
