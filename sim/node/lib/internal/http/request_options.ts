// Makes sense of the arguments of `http.request`.

import { codedError, invalidArgType } from '../errors';
import { validateBoolean, validateInteger, validateString } from '../validate';
import { type Agent, defaults, type Options } from './agent';
import { validateToken } from './errors';

type Url = Record<'protocol' | 'hostname' | 'port' | 'pathname' | 'search' | 'username' | 'password', string>;

const isUrl = (value: Options | undefined): value is Url =>
  Boolean(value?.href && value.protocol && value.auth === undefined && value.path === undefined);

function optionsOfUrl(url: Url): Options {
  const { protocol, hostname, port, username, password } = url;
  return {
    ...url,
    protocol,
    hostname: hostname.replace(/^\[(.*)\]$/, '$1'),
    path: url.pathname + url.search,
    ...(port !== '' && { port: Number(port) }),
    ...((username || password) && { auth: `${decodeURIComponent(username)}:${decodeURIComponent(password)}` }),
  };
}

/** `(url, options, listener)`, where any may be left out. */
export function readArguments(args: unknown[]): [Options, Callback | undefined] {
  const given = args.filter((value) => typeof value !== 'function') as (Options | string | undefined)[];
  const first =
    typeof given[0] === 'string' ? new (require<typeof import('../url')>('../url').URL)(given[0]) : given[0];
  const options = isUrl(first) ? { ...optionsOfUrl(first), ...(given[1] as Options) } : { ...first };
  return [options, args.find((value) => typeof value === 'function') as Callback | undefined];
}

/** Gives undefined if the request is to make a connection of its own. */
export function agentFor(options: Options): Agent | undefined {
  const usual: Agent = options._defaultAgent || defaults.globalAgent;
  let { agent } = options;
  if (agent === false) agent = new (usual.constructor as typeof Agent)();
  else if (agent === undefined || agent === null) agent = options.createConnection ? undefined : usual;
  else if (typeof agent.addRequest !== 'function') {
    throw invalidArgType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
  }
  const [protocol, expected] = [options.protocol || usual.protocol, agent?.protocol || usual.protocol];
  if (protocol !== expected) {
    throw codedError(TypeError, 'ERR_INVALID_PROTOCOL', `Protocol "${protocol}" not supported. Expected "${expected}"`);
  }
  return agent;
}

export function validateOptions(options: Options): void {
  if (options.path && /[^\x21-\xff]/.test(options.path)) {
    throw codedError(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
  }
  for (const name of ['hostname', 'host']) {
    if (typeof (options[name] ?? '') === 'string') continue;
    throw invalidArgType(`options.${name}`, 'of type string or one of undefined or null', options[name]);
  }
  validateString(options.method ?? '', 'options.method');
  if (options.method) validateToken(options.method, 'Method');
  if (options.maxHeaderSize !== undefined) validateInteger(options.maxHeaderSize, 'maxHeaderSize', 0);
  for (const name of ['insecureHTTPParser', 'joinDuplicateHeaders']) {
    if (options[name] !== undefined) validateBoolean(options[name], `options.${name}`);
  }
}

export function hostHeader(host: string, port: unknown, defaultPort: unknown): string {
  const name = /^[^[]*:.*:/.test(host) ? `[${host}]` : host;
  return Number(port) === defaultPort ? name : `${name}:${port}`;
}
