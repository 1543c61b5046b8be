// Turns what the scanner finds on a connection into IncomingMessages.

import type { Bytes } from './outgoing';
import { derived, type IncomingMessage } from './incoming';
import { type Fault, type Head, type Part, Scanner, type ScannerOptions } from './scanner';
import { afterCheckpoint } from '../ticks';
import { spendOnMessage } from './costs';
import { keepReading, type Wire } from './wire';

export interface ParserOptions extends ScannerOptions {
  Message: typeof IncomingMessage;
  maxHeadersCount: number | null;
  joinDuplicateHeaders?: boolean;
  onBegin?(): void;
  onMessage(message: IncomingMessage, head: Head): void;
  onEnd?(): void;
}

/** How a read ended, if not plainly. `rest` is the start of another protocol. */
export interface Outcome {
  error?: Error;
  rest?: Bytes;
}

const parseError = ({ code, reason, offset }: Fault, rawPacket?: Bytes): Error =>
  Object.assign(
    new Error(rawPacket ? `Parse Error: ${reason}` : 'Parse Error'),
    { bytesParsed: offset, code, reason },
    rawPacket && { rawPacket },
  );

export class Parser {
  /** The latest message, complete or not. */
  incoming: IncomingMessage | null = null;
  readonly #wire: Wire;
  readonly #options: ParserOptions;
  readonly #scanner: Scanner;

  constructor(wire: Wire, options: ParserOptions) {
    this.#wire = wire;
    this.#options = options;
    this.#scanner = new Scanner(options);
    wire.parser = this;
  }

  /**
   * When the bytes come straight from the loop, with no JavaScript beneath, Node's parser runs a checkpoint after each
   * piece of a body, though not after a head or an end (src/node_http_parser.cc).
   */
  read(bytes: Bytes, isFromLoop: boolean, done: (outcome: Outcome) => void): void {
    const parts = this.#scanner.scan(bytes);
    const deliverFrom = (first: number): void => {
      for (let index = first; index < parts.length; index++) {
        const part = parts[index];
        if (part.kind === 'fault') return done({ error: parseError(part, bytes) });
        if (part.kind === 'upgrade') return done({ rest: bytes.subarray(part.offset) as Bytes });
        this.#deliver(part, bytes);
        if (part.kind === 'body' && isFromLoop) return afterCheckpoint(() => deliverFrom(index + 1));
      }
      done({});
    };
    deliverFrom(0);
  }

  /** Gives an error if the connection ended in the middle of a message. */
  finish(): Error | undefined {
    for (const part of this.#scanner.finish()) {
      if (part.kind === 'fault') return parseError(part);
      if (part.kind === 'end') this.#end(part.trailers);
    }
    return undefined;
  }

  free(): void {
    this.#scanner.free();
    this.incoming = null;
    if (this.#wire.parser === this) this.#wire.parser = null;
  }

  #deliver(part: Part, bytes: Bytes): void {
    if (part.kind === 'begin') this.#options.onBegin?.();
    else if (part.kind === 'head') this.#start(part);
    else if (part.kind === 'end') this.#end(part.trailers);
    else if (part.kind === 'body' && this.incoming && !this.incoming._dumped) {
      if (!this.incoming.push(bytes.subarray(part.start, part.end))) this.#wire.pause();
    }
  }

  #start(head: Head): void {
    spendOnMessage();
    const { Message, maxHeadersCount, joinDuplicateHeaders, reads } = this.#options;
    const message = (this.incoming = new Message(this.#wire));
    const mostFields = 2 * (maxHeadersCount ?? 1000);
    Object.assign(
      message,
      {
        httpVersionMajor: head.major,
        httpVersionMinor: head.minor,
        httpVersion: `${head.major}.${head.minor}`,
        joinDuplicateHeaders,
        url: head.url,
        upgrade: head.upgrade,
        rawHeaders: mostFields > 0 ? head.fields.slice(0, mostFields) : head.fields,
      },
      reads === 'requests' ? { method: head.method } : { statusCode: head.status, statusMessage: head.statusText },
    );
    this.#options.onMessage(message, head);
  }

  #end(trailers: string[]): void {
    this.#options.onEnd?.();
    const message = this.incoming;
    if (message) {
      message.complete = true;
      if (trailers.length > 0) {
        message.rawTrailers = trailers;
        Object.assign(message[derived], { trailers: undefined, trailersDistinct: undefined });
      }
      message.push(null);
    }
    keepReading(this.#wire);
  }
}
