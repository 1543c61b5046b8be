// `fetch` as Node has it: no origin, cache or cookies, over HTTP/1.1 connections that are kept for reuse.

import { addAbortListener } from '../events/sources';
import { bodyFrom } from '../fetch/body_reading';
import { badPorts, isHttp, mostRedirects, readDataUrl, redirectRequest } from '../fetch/fetching';
import { HeaderList } from '../fetch/headers';
import { requestFrom, type RequestInit, type RequestState } from '../fetch/request';
import { hasNoBody, isRedirect, type Response, type ResponseState, sealedResponse } from '../fetch/response';
import { delayed, resolved, then } from '../promises';
import { refuse } from '../refuse';
import { URL } from '../url';
import { release } from './release';
import type { Reply, Transfer } from './transfer';

/** https://fetch.spec.whatwg.org/#http-redirect-fetch */
function redirect(request: RequestState, status: number, location: string): void {
  const target = new URL(location, request.url.href);
  if (!isHttp(target)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (status !== 303 && request.body && !request.body.source) throw new Error();
  if (redirectRequest(request, status, target)) request.body = null;
  request.body &&= bodyFrom(request.body.source!);
}

function fromDataUrl(url: URL): Partial<ResponseState> {
  const data = readDataUrl(url.href);
  if (!data) throw new Error('failed to fetch the data URL');
  const headers = new HeaderList();
  headers.set('content-type', data.type);
  return { statusText: 'OK', headers, body: bodyFrom(data.bytes) };
}

class Fetch {
  readonly #request: RequestState;
  #transfer?: Transfer;

  constructor(request: RequestState) {
    this.#request = request;
  }

  abort(reason: unknown): void {
    this.#transfer?.abort(reason);
  }

  async run(): Promise<Partial<ResponseState>> {
    const request = this.#request;
    for (let redirects = 0; ; redirects++) {
      const { url, method, options } = request;
      const place = { type: 'basic', url: url.href.replace(/#.*/, ''), redirected: redirects > 0 };
      if (url.protocol === 'data:') return { ...place, ...fromDataUrl(url) };
      const reply = await this.#send();
      const { status } = reply;
      if (isRedirect(status) && options.redirect === 'error') {
        this.abort(undefined);
        throw new Error('unexpected redirect');
      }
      const location = isRedirect(status) && options.redirect === 'follow' ? reply.headers.get('location') : null;
      if (location === null) {
        const hasBody = method !== 'HEAD' && !hasNoBody(status);
        return { ...place, ...reply, body: hasBody ? { stream: this.#transfer!.openBody() } : null };
      }
      if (redirects === mostRedirects) throw new Error('redirect count exceeded');
      redirect(request, status, location);
      if (request.signal?.aborted) throw request.signal.reason;
    }
  }

  #send(): Promise<Reply> {
    const { url } = this.#request;
    if (url.protocol === 'blob:') refuse('fetch of a blob: URL');
    if (!isHttp(url)) throw new Error(url.protocol === 'file:' ? 'not implemented... yet...' : 'unknown scheme');
    if (badPorts.has(url.port)) throw new Error('bad port');
    this.#transfer = new (require<typeof import('./transfer')>('./transfer').Transfer)(this.#request);
    require<typeof import('./connection')>('./connection').dispatch(this.#transfer);
    return this.#transfer.reply;
  }
}

function start(input: unknown, init: RequestInit & { dispatcher?: unknown }): Promise<Response> {
  return new Promise((resolve, reject) => {
    const request = requestFrom(input, init);
    const { signal, options } = request;
    if (init.dispatcher) refuse('the dispatcher option of fetch');
    if (options.integrity) refuse('the integrity option of fetch');
    if (signal?.aborted) throw signal.reason;
    const running = new Fetch(request);
    if (signal) {
      addAbortListener(signal, () => {
        running.abort(signal.reason);
        reject(signal.reason);
      });
    }
    void then(
      running.run(),
      (state) => void then(delayed(resolved(), release.settlingTurns), () => resolve(sealedResponse(state))),
      (cause) =>
        void then(delayed(resolved(), release.settlingTurns), () => reject(new TypeError('fetch failed', { cause }))),
    );
  });
}

export const fetch = (input: unknown, init?: RequestInit | null): Promise<Response> => then(start(input, init ?? {}));
