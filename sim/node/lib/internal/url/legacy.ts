// `url.parse` and its kin, from the package that keeps Node's old module; tools/compile/patches.mjs brings it up to date.
import { codedError, invalidArgType, invalidArgValue } from '../errors';
import { profile } from '../profile';
import { URL } from '../url';
import { validateObject } from '../validate';
import { domainToASCII, domainToUnicode } from './domains';

const legacy = require<Record<'parse' | 'format' | 'resolve' | 'resolveObject' | 'Url', Callback>>('url/url.js');

export const { Url, parse, resolve, resolveObject } = legacy;

type Parts = URL &
  Record<'username' | 'password' | 'hash' | 'search' | 'hostname' | 'host' | 'pathname' | 'port' | 'protocol', string>;

function formatStandard(given: URL, options: unknown): string {
  if (options) validateObject(options, 'options');
  const { auth, fragment, search, unicode } = (options || {}) as Record<string, unknown>;
  const url = new URL(given.href) as Parts;
  if (!(auth ?? true)) url.username = url.password = '';
  if (!(fragment ?? true)) url.hash = '';
  if (!(search ?? true)) url.search = '';
  if (!unicode || !url.hostname) return url.href;
  const start = url.href.indexOf(url.host, url.username || url.password ? url.href.indexOf('@') : url.protocol.length);
  return url.href.slice(0, start) + domainToUnicode(url.hostname) + url.href.slice(start + url.hostname.length);
}

export function format(url: unknown, options?: unknown): unknown {
  if (url instanceof URL) return formatStandard(url, options);
  if (typeof url === 'string' || (typeof url === 'object' && url !== null)) return legacy.format(url);
  throw invalidArgType('urlObject', 'one of type object or string', url);
}

export function urlToHttpOptions(url: Parts): object {
  if (typeof url !== 'object' || url === null) throw invalidArgType('url', 'of type object', url);
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return {
    __proto__: null,
    ...(url as object),
    protocol,
    hostname: hostname?.replace(/^\[(.*)\]$/, '$1'),
    hash,
    search,
    pathname,
    path: `${pathname || ''}${search || ''}`,
    href,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

/** For the package: cuts a host name at a colon that starts no port, and gives the rest for the path. */
export function trimHostname(url: { hostname: string }, input: string): string {
  const colon = url.hostname.indexOf(':');
  if (colon < 0) return '';
  if (profile.urlParseRejectsBadPorts) throw invalidArgValue('url', 'Invalid port in url', input);
  const rest = url.hostname.slice(colon);
  url.hostname = url.hostname.slice(0, colon);
  return `/${rest}`;
}

export function toAscii(hostname: string, input: string): string {
  const ascii = /[\u0080-\uffff]/.test(hostname) ? domainToASCII(hostname) : hostname;
  if (hostname === '' || (/^[^[\]]+$/.test(ascii) && !ascii.includes('\0'))) return ascii;
  throw Object.assign(codedError(TypeError, 'ERR_INVALID_URL', 'Invalid URL'), { input });
}
