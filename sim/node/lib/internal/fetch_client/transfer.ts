// One request of a fetch and its response: a fetch that is redirected makes several.

import { pipeline, Readable } from '../../stream';
import { type Body, lengthOf } from '../fetch/body_reading';
import { type ByteStream, closeByteStream, streams } from '../fetch/bytes';
import { HeaderList } from '../fetch/headers';
import type { RequestState } from '../fetch/request';
import { hasNoBody } from '../fetch/response';
import type { Head } from '../http/scanner';
import { refuse } from '../refuse';
import type { URL } from '../url';
import type { ReadableByteStreamController } from '../web_streams';
import { transportError } from './errors';
import { release } from './release';

export interface Reply {
  status: number;
  statusText: string;
  headers: HeaderList;
}

/** The connection, while it carries this transfer. */
interface Carrier {
  abort(): void;
  resume(): void;
}

function headersToSend({ headers: own, options, url }: RequestState): HeaderList {
  const headers = own.clone();
  for (const name of ['transfer-encoding', 'keep-alive', 'upgrade']) {
    if (headers.has(name)) throw transportError('InvalidArgumentError', `invalid ${name} header`);
  }
  if (headers.has('expect')) throw transportError('NotSupportedError', 'expect header not supported');
  headers.setIfAbsent('accept', '*/*');
  headers.setIfAbsent('accept-language', '*');
  if (/^https?:/.test(options.referrer)) refuse('the referrer option of fetch');
  headers.set('sec-fetch-mode', options.mode);
  headers.setIfAbsent('user-agent', release.userAgent);

  const conditions = ['if-modified-since', 'if-none-match', 'if-unmodified-since', 'if-match', 'if-range'];
  const cache =
    options.cache === 'default' && conditions.some((name) => headers.has(name)) ? 'no-store' : options.cache;
  if (cache === 'no-cache') headers.setIfAbsent('cache-control', 'max-age=0');
  if (cache === 'no-store' || cache === 'reload') {
    for (const name of ['pragma', 'cache-control']) headers.setIfAbsent(name, 'no-cache');
  }
  if (headers.has('range')) headers.append('accept-encoding', 'identity');
  headers.setIfAbsent('accept-encoding', url.protocol === 'https:' ? 'br, gzip, deflate' : 'gzip, deflate');
  return headers;
}

const decoders: Record<string, string | undefined> = {
  gzip: 'createGunzip',
  'x-gzip': 'createGunzip',
  deflate: 'createInflate',
  br: 'createBrotliDecompress',
};

function decoded(source: Readable, encoding: string | null, onError: (error: unknown) => void): Readable {
  const codings =
    encoding
      ?.toLowerCase()
      .split(/\s*,\s*/)
      .reverse() ?? [];
  if (codings.includes('zstd')) refuse('a zstd response to fetch');
  if (codings.length === 0 || !codings.every((coding) => decoders[coding])) return source.on('error', onError);
  const zlib = require<typeof import('../modules/builtins')>('../modules/builtins').loadBuiltin('zlib') as Record<
    string,
    Callback
  >;
  // A body that is cut short gives what there is. These are Z_SYNC_FLUSH and BROTLI_OPERATION_FLUSH.
  const lenient = (flush: number) => ({ flush, finishFlush: flush });
  const stages = codings.map((coding) => zlib[decoders[coding]!](lenient(coding === 'br' ? 1 : 2)));
  return (pipeline(source, ...stages, (error: unknown) => error && onError(error)) as Readable).on('error', onError);
}

export class Transfer {
  readonly url: URL;
  readonly method: string;
  readonly headers: HeaderList;
  readonly body: Body | null;
  readonly length?: number;
  readonly closesConnection: boolean;
  readonly reply: Promise<Reply>;
  isAborted = false;

  #settle!: { resolve(reply: Reply): void; reject(error: unknown): void };
  #carrier?: Carrier;
  #received?: Readable;
  #chunks?: AsyncIterator<Uint8Array>;
  #controller?: ReadableByteStreamController;
  #failure?: unknown;

  constructor(request: RequestState) {
    ({ url: this.url, method: this.method, body: this.body } = request);
    this.headers = headersToSend(request);
    const stated = this.headers.get('content-length');
    if (this.body) this.length = stated === null ? lengthOf(this.body) : Number(stated);
    this.closesConnection = this.method === 'HEAD' || this.headers.get('connection')?.toLowerCase() === 'close';
    this.reply = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
  }

  /** Does nothing to a connection that has the whole response already. */
  abort(reason?: unknown): void {
    this.isAborted = true;
    this.#carrier?.abort();
    this.#controller?.error(reason);
  }

  /** The response's body, as a program reads it. */
  openBody(): ByteStream {
    return new (streams().ReadableStream)({
      type: 'bytes',
      start: (controller) => {
        this.#controller = controller;
        if (this.#failure) controller.error(this.#failure);
      },
      pull: async (controller) => {
        const { done, value } = await this.#chunks!.next();
        if (done) closeByteStream(controller);
        else if (!this.isAborted) controller.enqueue(new Uint8Array(value));
      },
      cancel: (reason) => this.abort(reason),
    });
  }

  // The rest is called by the connection.

  attach(carrier: Carrier): void {
    this.#carrier = carrier;
  }

  receiveHead({ status, statusText, fields }: Head): HeaderList {
    const headers = new HeaderList();
    for (let index = 0; index < fields.length; index += 2)
      headers.append(fields[index].toLowerCase(), fields[index + 1]);
    this.#received = new Readable({ read: () => this.#carrier!.resume() });
    const encoding = this.method === 'HEAD' || hasNoBody(status) ? null : headers.get('content-encoding');
    this.#chunks = decoded(this.#received, encoding, (error) => this.fail(error))[Symbol.asyncIterator]();
    this.#settle.resolve({ status, statusText, headers });
    return headers;
  }

  /** Says whether there is room for more. */
  receiveBody(bytes: Uint8Array): boolean {
    return this.#received!.push(bytes);
  }

  receiveEnd(): void {
    this.#received!.push(null);
  }

  fail(cause: unknown): void {
    this.#settle.reject(cause);
    this.#failure ??= new TypeError('terminated', { cause });
    this.#controller?.error(this.#failure);
    this.#carrier?.abort();
  }
}
