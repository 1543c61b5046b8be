// https://fetch.spec.whatwg.org/#response-class

import { hasInvalidFieldCharacter } from '../http/syntax';
import { exposeInterface } from '../web_idl';
import { cloneMessage, extractBody, type Message, mixInBody } from './body';
import { isUnusable } from './body_reading';
import { HeaderList, headerListFrom, type Headers, headersOver } from './headers';
import { faults, finishClass, parseUrl } from './runtime';

export interface ResponseState extends Message {
  type: string;
  status: number;
  statusText: string;
  url: string;
  redirected: boolean;
}

type ResponseInit = Partial<Record<'status' | 'statusText' | 'headers', unknown>>;

export const hasNoBody = (status: number): boolean => [101, 204, 205, 304].includes(status);
export const isRedirect = (status: number): boolean => [301, 302, 303, 307, 308].includes(status);

const blank = (): ResponseState => ({
  type: 'default',
  status: 200,
  statusText: '',
  url: '',
  redirected: false,
  headers: new HeaderList(),
  body: null,
});

/** A response whose headers cannot be changed, as `fetch` gives. */
export let sealedResponse: (state: Partial<ResponseState>) => Response;
let stateOf: (response: Response) => ResponseState;

export class Response {
  #state: ResponseState;
  #headers?: Headers;
  #isSealed = false;

  static {
    stateOf = (response) => response.#state;
    sealedResponse = (state) => {
      const response = new Response();
      Object.assign(response.#state, state);
      response.#isSealed = true;
      return response;
    };
  }

  constructor(body: unknown = null, init: ResponseInit | null = null) {
    const status = init?.status === undefined ? 200 : Number(init.status) & 0xffff;
    const statusText = `${init?.statusText ?? ''}`;
    if (status < 200 || status > 599) throw faults.status(status);
    if (hasInvalidFieldCharacter(statusText)) throw faults.statusText();
    this.#state = { ...blank(), status, statusText, headers: headerListFrom(init?.headers) };
    if (body === null) return;
    if (hasNoBody(status)) throw faults.bodyWithStatus(status);
    this.#state.body = extractBody(body, this.#state.headers);
  }

  static error(): Response {
    return sealedResponse({ type: 'error', status: 0 });
  }

  static json(data: unknown, init: ResponseInit | null = null): Response {
    const text = JSON.stringify(data);
    if (text === undefined) throw new TypeError('Value is not JSON serializable');
    const headers = headerListFrom(init?.headers);
    headers.setIfAbsent('content-type', 'application/json');
    return new Response(text, { status: init?.status, statusText: init?.statusText, headers: headersOver(headers) });
  }

  static redirect(url: unknown, status = 302): Response {
    const headers = headerListFrom({ location: parseUrl(url).href });
    if (!isRedirect(Number(status))) throw faults.redirectStatus(status);
    return sealedResponse({ status: Number(status), headers });
  }

  get type(): string {
    return this.#state.type;
  }

  get url(): string {
    return this.#state.url;
  }

  get redirected(): boolean {
    return this.#state.redirected;
  }

  get status(): number {
    return this.#state.status;
  }

  get ok(): boolean {
    return this.#state.status >= 200 && this.#state.status <= 299;
  }

  get statusText(): string {
    return this.#state.statusText;
  }

  get headers(): Headers {
    return (this.#headers ??= headersOver(this.#state.headers, this.#isSealed ? 'immutable' : undefined));
  }

  clone(): Response {
    if (isUnusable(this.#state.body)) throw faults.cloneOfUsed('Response');
    const copy = sealedResponse(cloneMessage(this.#state));
    copy.#isSealed = this.#isSealed;
    return copy;
  }
}

mixInBody(Response.prototype, stateOf);
exposeInterface(Response);
finishClass(Response, ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url'], 3);
