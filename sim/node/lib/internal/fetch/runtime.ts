// What is Node's own in the classes of fetch: errors, printing, and the lack of a page.

import type { AbortSignal } from '../abort';
import { codedError, missingArgs } from '../errors';
import { refuse } from '../refuse';
import type { URL } from '../url';
import { customInspect, type InspectOptions, inspectInside, pick } from '../web_class';
import type { Faults, FinishClass } from './types';

const inHeaders = (method: string, fault: string) => new TypeError(`Headers.${method || 'append'}: ${fault}`);

export const faults: Faults = {
  blobParts: () => codedError(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "sources" argument must be a sequence'),
  fileArguments: () => missingArgs('fileBits', 'fileName'),
  notBytes: (_, index, code) =>
    new TypeError(
      `Cannot convert argument to a ByteString because the character at index ${index} has a value of ${code} which is greater than 255.`,
    ),
  headerName: (method, name) => inHeaders(method, `"${name}" is an invalid header name.`),
  headerValue: (method, value) => inHeaders(method, `"${value}" is an invalid header value.`),
  headersInit: () =>
    new TypeError(
      'Headers constructor: Argument 1 could not be converted to one of: sequence<sequence<ByteString>>, record<ByteString, ByteString>.',
    ),
  headerPair: (length) =>
    new TypeError(`Headers constructor: expected name/value pair to be length 2, found ${length}.`),
  immutableHeaders: () => new TypeError('immutable'),
  request: (reason) => new TypeError(reason),
  option: (_, value, allowed) =>
    new TypeError(`Request constructor: ${value} is not an accepted type. Expected one of ${allowed.join(', ')}.`),
  signal: () => new TypeError("Failed to construct 'Request': member signal is not of type AbortSignal."),
  duplex: () => new TypeError('RequestInit: duplex option is required when sending a body.'),
  status: () => new RangeError('init["status"] must be in the range of 200 to 599, inclusive.'),
  statusText: () => new TypeError('Invalid statusText'),
  bodyWithStatus: (status) => new TypeError(`Response constructor: Invalid response status code ${status}`),
  redirectStatus: (status) => new RangeError(`Invalid status code ${status}`),
  usedStream: () => new TypeError('Response body object should not be disturbed or locked'),
  cloneOfUsed: (owner) =>
    new TypeError(owner === 'Request' ? 'unusable' : 'Response.clone: Body has already been consumed.'),
  notAForm: () =>
    new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".'),
};

export const finishClass: FinishClass = ({ name, prototype }, shown, depth) => {
  function value(this: typeof prototype, depthLeft: number, options: InspectOptions): unknown {
    if (!shown) return refuse(`printing a ${name}`);
    if (depth === undefined && depthLeft < 0) return this;
    const fields = Array.isArray(shown) ? pick(this, shown as (keyof typeof prototype)[]) : shown(this);
    return `${name} ${inspectInside(fields, depth === undefined ? options : { ...options, depth })}`;
  }
  Object.defineProperty(prototype, customInspect, { value, writable: true, configurable: true });
};

export function parseUrl(input: unknown): URL {
  const text = `${input}`;
  try {
    return new (require<typeof import('../url')>('../url').URL)(text);
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${text}`, { cause });
  }
}

export function followSignal(signal: AbortSignal | null): AbortSignal {
  const follower = new (require<typeof import('../abort')>('../abort').AbortController)();
  if (signal?.aborted) follower.abort(signal.reason);
  else signal?.addEventListener('abort', () => follower.abort(signal.reason), { once: true });
  return follower.signal;
}

export const isForbiddenInRequests: (name: string) => boolean = () => false;

export const fieldsOfForm: (form: unknown, submitter: unknown) => [string, string][] = () =>
  refuse('a FormData made from a form');

export const boundaryNumbered = (number: number): string => `----formdata-undici-${String(number).padStart(12, '0')}`;
