// What is Chrome's own in the classes of fetch: errors, and the page that they belong to.
import { failed } from '../../dom/idl';
import type { AbortSignal } from '../abort';
import { thisWindow } from '../agent';
import { markPlatformObjects } from '../structured_clone';
import type { URL } from '../url';
import type { Faults, FinishClass } from './types';

const constructing = (owner: string): string => `Failed to construct '${owner}': `;

const inHeaders = (method: string, fault: string) =>
  new TypeError((method ? failed(method, 'Headers') : constructing('Headers')) + fault);
const request = (reason: string) => new TypeError(constructing('Request') + reason);
const inOption = (name: string, fault: string) =>
  request(`Failed to read the '${name}' property from 'RequestInit': ${fault}`);
const response = (reason: string) => new TypeError(constructing('Response') + reason);

export const networkError = (): Error => new TypeError('Failed to fetch');

export const faults: Faults = {
  blobParts: () => new TypeError(`${constructing('Blob')}The provided value cannot be converted to a sequence.`),
  fileArguments: (given) => new TypeError(`${constructing('File')}2 arguments required, but only ${given} present.`),
  notBytes: (method) => inHeaders(method, 'String contains non ISO-8859-1 code point.'),
  headerName: (method) => inHeaders(method, 'Invalid name'),
  headerValue: (method) => inHeaders(method, 'Invalid value'),
  headersInit: () =>
    inHeaders(
      '',
      "The provided value is not of type '(record<ByteString, ByteString> or sequence<sequence<ByteString>>)'.",
    ),
  headerPair: () => inHeaders('', 'Invalid value'),
  immutableHeaders: (method) => inHeaders(method, 'Headers are immutable'),
  request,
  option: (name, value) =>
    inOption(
      name,
      `The provided value '${value}' is not a valid enum value of type Request${name[0].toUpperCase()}${name.slice(1)}.`,
    ),
  signal: () => inOption('signal', "Failed to convert value to 'AbortSignal'."),
  duplex: () => request('The `duplex` member must be specified for a request with a streaming body'),
  status: (status) =>
    new RangeError(`${constructing('Response')}The status provided (${status}) is outside the range [200, 599].`),
  statusText: () => response('Invalid statusText'),
  bodyWithStatus: () => response('Response with null body status cannot have body'),
  redirectStatus: () => new RangeError(`${failed('redirect', 'Response')}Invalid status code`),
  usedStream: () => response('Response body object should not be disturbed or locked'),
  cloneOfUsed: (owner) => new TypeError(`${failed('clone', owner)}${owner} body is already used`),
  notAForm: networkError,
};

export const finishClass: FinishClass = (type) => markPlatformObjects(type);

export const tryUrl = (text: string, base = thisWindow.baseUrl()): URL | null =>
  require<typeof import('../url')>('../url').URL.parse(text, base);

export function parseUrl(input: unknown): URL {
  const url = tryUrl(`${input}`);
  if (!url) throw request(`Failed to parse URL from ${input}`);
  return url;
}

/** It aborts after the listeners of the signal that it follows. */
export function followSignal(signal: AbortSignal | null): AbortSignal {
  return require<typeof import('../abort')>('../abort').AbortSignal.any(signal ? [signal] : []);
}

/** https://fetch.spec.whatwg.org/#forbidden-request-header */
export const isForbiddenInRequests = (name: string): boolean =>
  /^(accept-(charset|encoding)|access-control-request-(headers|method)|connection|content-length|cookie2?|date|dnt|expect|host|keep-alive|origin|referer|set-cookie|te|trailer|transfer-encoding|upgrade|via|proxy-.*|sec-.*)$/i.test(
    name,
  );

export const fieldsOfForm = (form: unknown, submitter: unknown): [string, string][] =>
  require<typeof import('../../dom/form_fields')>('../../dom/form_fields').fieldsOf(form, submitter);

export const boundaryNumbered = (number: number): string => `----WebKitFormBoundary${String(number).padStart(16, '0')}`;
