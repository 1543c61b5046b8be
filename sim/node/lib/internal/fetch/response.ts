// https://fetch.spec.whatwg.org/#response-class

import { hasInvalidFieldCharacter } from '../http/syntax';
import { customInspect, exposeInterface, type InspectOptions, inspectInside, pick } from '../web_class';
import { cloneMessage, extractBody, isUnusable, type Message, mixInBody } from './body';
import { HeaderList, headerListFrom, type Headers, headersOver } from './headers';
import { parseUrl } from './request';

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
    if (status < 200 || status > 599) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    if (hasInvalidFieldCharacter(statusText)) throw new TypeError('Invalid statusText');
    this.#state = { ...blank(), status, statusText, headers: headerListFrom(init?.headers) };
    if (body === null) return;
    if (hasNoBody(status)) throw new TypeError(`Response constructor: Invalid response status code ${status}`);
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
    if (!isRedirect(Number(status))) throw new RangeError(`Invalid status code ${status}`);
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
    return (this.#headers ??= headersOver(this.#state.headers, this.#isSealed));
  }

  clone(): Response {
    if (isUnusable(this.#state.body)) throw new TypeError('Response.clone: Body has already been consumed.');
    const copy = sealedResponse(cloneMessage(this.#state));
    copy.#isSealed = this.#isSealed;
    return copy;
  }

  [customInspect](_depth: number, options: InspectOptions): string {
    const shown = ['status', 'statusText', 'headers', 'body', 'bodyUsed', 'ok', 'redirected', 'type', 'url'];
    return `Response ${inspectInside(pick(this, shown as (keyof Response)[]), { ...options, depth: 3 })}`;
  }
}

mixInBody(Response.prototype, stateOf);
exposeInterface(Response);
