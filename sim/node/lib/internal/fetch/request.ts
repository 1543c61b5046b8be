// https://fetch.spec.whatwg.org/#request-class

import { AbortController, AbortSignal } from '../abort';
import { isToken } from '../http/syntax';
import { URL } from '../url';
import { customInspect, exposeInterface, type InspectOptions, inspectInside, pick } from '../web_class';
import { cloneMessage, extractBody, isUnusable, type Message, mixInBody } from './body';
import { streams } from './bytes';
import { headerListFrom, type Headers, headersOver } from './headers';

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

export function parseUrl(input: unknown): URL {
  const text = `${input}`;
  try {
    return new URL(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

function validMethod(method: string): string {
  if (!isToken(method)) throw new TypeError(`'${method}' is not a valid HTTP method.`);
  if (/^(connect|trace|track)$/i.test(method)) throw new TypeError(`'${method}' HTTP method is unsupported.`);
  return /^(delete|get|head|options|post|put)$/i.test(method) ? method.toUpperCase() : method;
}

function optionsFrom(init: RequestInit, inherited: Options): Options {
  const options: Record<string, unknown> = { ...inherited };
  for (const name of Object.keys(defaults) as (keyof Options)[]) {
    if (init[name] === undefined) continue;
    options[name] = name === 'keepalive' ? Boolean(init[name]) : `${init[name]}`;
    if (allowed[name]?.includes(`${init[name]}`) === false) {
      throw new TypeError(
        `Request constructor: ${init[name]} is not an accepted type. Expected one of ${allowed[name].join(', ')}.`,
      );
    }
  }
  return options as Options;
}

function validSignal(signal: unknown): AbortSignal | null {
  if (signal === null || signal instanceof AbortSignal) return signal;
  throw new TypeError("Failed to construct 'Request': member signal is not of type AbortSignal.");
}

export function requestFrom(input: unknown, init: RequestInit): RequestState {
  const base = input instanceof Request ? stateOf(input) : undefined;
  const url = base?.url ?? parseUrl(input);
  if (url.username || url.password) {
    throw new TypeError(`Request cannot be constructed from a URL that includes credentials: ${input}`);
  }
  const request: RequestState = {
    url,
    options: optionsFrom(init, base?.options ?? defaults),
    method: init.method === undefined ? (base?.method ?? 'GET') : validMethod(`${init.method}`),
    signal: init.signal === undefined ? (base?.signal ?? null) : validSignal(init.signal),
    headers: base && init.headers === undefined ? base.headers.clone() : headerListFrom(init.headers),
    body: null,
  };
  const hasOwnBody = init.body !== undefined && init.body !== null;
  if ((hasOwnBody || base?.body) && (request.method === 'GET' || request.method === 'HEAD')) {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
  if (hasOwnBody) {
    request.body = extractBody(init.body, request.headers);
    if (!request.body.source && !init.duplex) {
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    }
  } else if (base?.body) {
    if (isUnusable(base.body)) {
      throw new TypeError('Cannot construct a Request with a Request object that has already been used.');
    }
    request.body = { ...base.body, stream: base.body.stream.pipeThrough(new (streams().TransformStream)()) };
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
    return (this.#headers ??= headersOver(this.#state.headers));
  }

  get signal(): AbortSignal {
    if (this.#signal) return this.#signal;
    const follower = new AbortController();
    const { signal } = this.#state;
    if (signal?.aborted) follower.abort(signal.reason);
    else signal?.addEventListener('abort', () => follower.abort(signal.reason), { once: true });
    return (this.#signal = follower.signal);
  }

  clone(): Request {
    if (isUnusable(this.#state.body)) throw new TypeError('unusable');
    const copy = new Request(this.url);
    copy.#state = cloneMessage(this.#state);
    return copy;
  }

  [customInspect](_depth: number, options: InspectOptions): string {
    const shown = ['method', 'url', 'headers', 'destination', ...Object.keys(defaults)];
    shown.push('isReloadNavigation', 'isHistoryNavigation', 'signal');
    return `Request ${inspectInside(pick(this, shown as (keyof Request)[]), { ...options, depth: 3 })}`;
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
