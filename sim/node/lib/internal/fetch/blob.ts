// Blob and File: https://w3c.github.io/FileAPI/

import { codedError, missingArgs } from '../errors';
import { setImmediate } from '../immediates';
import { profile } from '../profile';
import { delayed, resolved } from '../promises';
import { customInspect, exposeInterface, type InspectOptions, inspectInside, pick } from '../web_class';
import { type ByteStream, closeByteStream, concatenate, copyOfBytes, streams, utf8Bytes, utf8Text } from './bytes';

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
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "sources" argument must be a sequence');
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

  // Each part takes a microtask turn to read.
  #read<Result>(convert: (bytes: Uint8Array) => Result): Promise<Result> {
    return delayed(resolved(convert(concatenate(this.#parts))), this.#parts.length + 1);
  }

  arrayBuffer(): Promise<ArrayBufferLike> {
    return this.#read((bytes) => bytes.buffer);
  }

  text(): Promise<string> {
    return this.#read(utf8Text);
  }

  bytes(): Promise<Uint8Array> {
    return this.#read((bytes) => bytes);
  }

  stream(): ByteStream {
    let next = 0;
    return new (streams().ReadableStream)({
      type: 'bytes',
      pull: (controller) => {
        while (this.#parts[next]?.length === 0) next++;
        if (next === this.#parts.length) return closeByteStream(controller);
        controller.enqueue(this.#parts[next++].slice());
        return profile.blobStreamsWaitForImmediates
          ? new Promise<void>((resolve) => void setImmediate(resolve))
          : resolved();
      },
    });
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this : `Blob ${inspectInside(pick(this, ['size', 'type']), options)}`;
  }
}

export class File extends Blob {
  readonly #name: string;
  readonly #lastModified: number;

  constructor(...args: [parts: Iterable<unknown>, name: unknown, options?: BlobOptions]) {
    if (args.length < 2) throw missingArgs('fileBits', 'fileName');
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

  override [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this : `File ${inspectInside(pick(this, ['size', 'type', 'name', 'lastModified']), options)}`;
  }
}

exposeInterface(Blob);
exposeInterface(File);
