// https://fetch.spec.whatwg.org/#request-class

import { AbortSignal } from '../abort';
import { isToken } from '../http/syntax';
import type { URL } from '../url';
import { exposeInterface } from '../web_idl';
import { cloneMessage, extractBody, type Message, mixInBody } from './body';
import { isUnusable, takeOver } from './body_reading';
import { headerListFrom, type Headers, headersOver } from './headers';
import { faults, finishClass, followSignal, isForbiddenInRequests, parseUrl } from './runtime';

/** The options that a request only keeps, with their defaults. */
const defaults = {
  referrer: 'about:client',
  referrerPolicy: '',
  mode: 'cors',
  credentials: 'same-origin',
  cache: 'default',
  redirect: 'follow',
  integrity: '',
  keepalive: false,
};

type Options = typeof defaults;

const allowed: Partial<Record<keyof Options, string[]>> = {
  mode: ['navigate', 'same-origin', 'no-cors', 'cors'],
  credentials: ['omit', 'same-origin', 'include'],
  cache: ['default', 'no-store', 'reload', 'no-cache', 'force-cache', 'only-if-cached'],
  redirect: ['follow', 'manual', 'error'],
};

export interface RequestState extends Message {
  url: URL;
  method: string;
  options: Options;
  /** The program's own, which `Request.signal` follows. */
  signal: AbortSignal | null;
}

export type RequestInit = Partial<Record<keyof Options | 'method' | 'headers' | 'body' | 'signal' | 'duplex', unknown>>;

export const isForbiddenMethod = (method: string): boolean => /^(connect|trace|track)$/i.test(method);

export const normalMethod = (method: string): string =>
  /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;

function validMethod(method: string): string {
  if (!isToken(method)) throw faults.request(`'${method}' is not a valid HTTP method.`);
  if (isForbiddenMethod(method)) throw faults.request(`'${method}' HTTP method is unsupported.`);
  return normalMethod(method);
}

function optionsFrom(init: RequestInit, inherited: Options): Options {
  const options: Record<string, unknown> = { ...inherited };
  for (const name of Object.keys(defaults) as (keyof Options)[]) {
    if (init[name] === undefined) continue;
    options[name] = name === 'keepalive' ? Boolean(init[name]) : `${init[name]}`;
    if (allowed[name]?.includes(`${init[name]}`) === false) {
      throw faults.option(name, `${init[name]}`, allowed[name]);
    }
  }
  return options as Options;
}

function validSignal(signal: unknown): AbortSignal | null {
  if (signal === null || signal instanceof AbortSignal) return signal;
  throw faults.signal();
}

export function requestFrom(input: unknown, init: RequestInit): RequestState {
  const base = input instanceof Request ? stateOf(input) : undefined;
  const url = base?.url ?? parseUrl(input);
  if (url.username || url.password) {
    throw faults.request(`Request cannot be constructed from a URL that includes credentials: ${input}`);
  }
  const request: RequestState = {
    url,
    options: optionsFrom(init, base?.options ?? defaults),
    method: init.method === undefined ? (base?.method ?? 'GET') : validMethod(`${init.method}`),
    signal: init.signal === undefined ? (base?.signal ?? null) : validSignal(init.signal),
    headers: base && init.headers === undefined ? base.headers.clone() : headerListFrom(init.headers),
    body: null,
  };
  for (const [name] of request.headers.lines()) if (isForbiddenInRequests(name)) request.headers.delete(name);
  const hasOwnBody = init.body !== undefined && init.body !== null;
  if ((hasOwnBody || base?.body) && (request.method === 'GET' || request.method === 'HEAD')) {
    throw faults.request('Request with GET/HEAD method cannot have body.');
  }
  if (hasOwnBody) {
    request.body = extractBody(init.body, request.headers);
    if (!request.body.source && !init.duplex) {
      throw faults.duplex();
    }
  } else if (base?.body) {
    if (isUnusable(base.body)) {
      throw faults.request('Cannot construct a Request with a Request object that has already been used.');
    }
    request.body = takeOver(base.body);
  }
  return request;
}

let stateOf: (request: Request) => RequestState;

export class Request {
  #state: RequestState;
  #headers?: Headers;
  #signal?: AbortSignal;

  static {
    stateOf = (request) => request.#state;
  }

  constructor(input: unknown, init: RequestInit | null = null) {
    this.#state = requestFrom(input, init ?? {});
  }

  get method(): string {
    return this.#state.method;
  }

  get url(): string {
    return this.#state.url.href;
  }

  get headers(): Headers {
    return (this.#headers ??= headersOver(this.#state.headers, 'request'));
  }

  get signal(): AbortSignal {
    return (this.#signal ??= followSignal(this.#state.signal));
  }

  clone(): Request {
    if (isUnusable(this.#state.body)) throw faults.cloneOfUsed('Request');
    const copy = new Request(this.url);
    copy.#state = cloneMessage(this.#state);
    return copy;
  }
}

const fixed = { destination: '', isReloadNavigation: false, isHistoryNavigation: false, duplex: 'half' };
for (const name of Object.keys({ ...defaults, ...fixed })) {
  Object.defineProperty(Request.prototype, name, {
    configurable: true,
    get(this: Request) {
      return Reflect.get(name in fixed ? fixed : stateOf(this).options, name);
    },
  });
}
mixInBody(Request.prototype, stateOf);
exposeInterface(Request);
const shown = ['method', 'url', 'headers', 'destination', ...Object.keys(defaults)];
finishClass(Request, [...shown, 'isReloadNavigation', 'isHistoryNavigation', 'signal'], 3);
