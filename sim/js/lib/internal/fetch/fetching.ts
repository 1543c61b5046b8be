// The steps of fetching that are the same in any client: https://fetch.spec.whatwg.org/#fetching

import { fromBase64 } from '../base64_bytes';
import type { URL } from '../url';
import type { RequestState } from './request';

export const mostRedirects = 20;

/** https://fetch.spec.whatwg.org/#bad-port */
export const badPorts = new Set(
  `1 7 9 11 13 15 17 19 20 21 22 23 25 37 42 43 53 69 77 79 87 95 101 102 103 104 109 110 111 113 115 117 119 123 135 137
   139 143 161 179 389 427 465 512 513 514 515 526 530 531 532 540 548 554 556 563 587 601 636 989 990 993 995 1719 1720
   1723 2049 3659 4045 4190 5060 5061 6000 6566 6665 6666 6667 6668 6669 6679 6697 10080`.split(/\s+/),
);

export const isHttp = ({ protocol }: URL): boolean => protocol === 'http:' || protocol === 'https:';

/** Points the request at its new place. Gives true if it goes there without its body. */
export function redirectRequest(
  request: Pick<RequestState, 'url' | 'method' | 'headers'>,
  status: number,
  target: URL,
) {
  const { method, headers } = request;
  const losesBody = status === 303 ? method !== 'GET' && method !== 'HEAD' : status < 303 && method === 'POST';
  const dropped: string[] = [];
  if (losesBody) {
    request.method = 'GET';
    dropped.push('content-encoding', 'content-language', 'content-location', 'content-type', 'content-length');
  }
  if (target.origin !== request.url.origin) dropped.push('authorization', 'proxy-authorization', 'cookie');
  for (const name of dropped) headers.delete(name);
  request.url = target;
  return losesBody;
}

/** Gives undefined if it is malformed. */
export function readDataUrl(url: string): { type: string; bytes: Uint8Array } | undefined {
  const [, given, base64, data] = /^data:([^,]*?)(; *base64)?,([^#]*)/i.exec(url) ?? [];
  if (data === undefined) return undefined;
  const type = given.includes('/') ? given : `text/plain${given || ';charset=US-ASCII'}`;
  const text = data.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  if (!base64) return { type, bytes: Uint8Array.from(text, (unit) => unit.charCodeAt(0)) };
  const digits = text.replace(/\s|=+\s*$/g, '');
  if (digits.length % 4 === 1 || /[^+/\dA-Za-z]/.test(digits)) return undefined;
  return { type, bytes: fromBase64(digits) };
}
