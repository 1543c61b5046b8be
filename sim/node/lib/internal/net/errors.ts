// The errors of sockets and lookups. An `errno` is as libuv numbers it.

import { type CodedError, codedError } from '../errors';
import { release } from './release';

export const errnos = { EINVAL: -22, EADDRINUSE: -98, ENOTCONN: -107, ETIMEDOUT: -110, ECANCELED: -125 };

const describe = (errno: number) => binding('fs').describeError(errno);

function systemError(errno: number, syscall: string, detail = '', code = describe(errno)[0]): CodedError {
  const error = new Error(`${syscall} ${code}${detail}`);
  return Object.assign(error, { errno: release.errnoIsCode ? code : errno, code, syscall });
}

export const callError = (errno: number, syscall: string): CodedError => systemError(errno, syscall);

const place = (address: string, port?: number) => (port && port > 0 ? ` ${address}:${port}` : ` ${address}`);

export function addressError(
  errno: number,
  syscall: string,
  address: string,
  port?: number,
  local?: string,
): CodedError {
  const error = systemError(errno, syscall, place(address, port) + (local ? ` - Local (${local})` : ''));
  return Object.assign(error, { address }, port ? { port } : {});
}

export function listenError(errno: number, address: string, port: number): CodedError {
  const [code, meaning] = describe(errno);
  const error = new Error(`listen ${code}: ${meaning}${place(address, port)}`);
  const fields = { code, errno: release.errnoIsCode ? code : errno, syscall: 'listen', address };
  return Object.assign(error, fields, port ? { port } : {});
}

export function lookupError(errno: number, hostname: string): CodedError {
  const code = describe(errno)[0].replace(/^EAI_(NONAME|NODATA)$/, 'ENOTFOUND');
  return Object.assign(systemError(errno, 'getaddrinfo', ` ${hostname}`, code), { hostname });
}

const messages = {
  ERR_SERVER_ALREADY_LISTEN: 'Listen method has been called more than once without closing.',
  ERR_SERVER_NOT_RUNNING: 'Server is not running.',
  ERR_SOCKET_CLOSED: 'Socket is closed',
  ERR_SOCKET_CLOSED_BEFORE_CONNECTION: 'Socket closed before the connection was established',
};

export const netError = (code: keyof typeof messages): CodedError => codedError(Error, code, messages[code]);

export const invalidIp = (ip: unknown): CodedError =>
  codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${ip}`);

/** Node 10's. */
export const invalidOption = (name: string, value: unknown): CodedError =>
  codedError(TypeError, 'ERR_INVALID_OPT_VALUE', `The value "${value}" is invalid for option "${name}"`);
