import { codedError } from '../errors';
import { hasInvalidFieldCharacter, isToken } from './syntax';

export const connectionReset = (message: 'aborted' | 'socket hang up'): Error =>
  Object.assign(new Error(message), { code: 'ECONNRESET' });

export const headersSent = (verb: string): Error =>
  codedError(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);

export function validateToken(text: unknown, label: string): asserts text is string {
  if (typeof text === 'string' && isToken(text)) return;
  throw codedError(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${String(text)}"]`);
}

export function validateCharacters(value: unknown, place: string): void {
  if (hasInvalidFieldCharacter(value)) throw codedError(TypeError, 'ERR_INVALID_CHAR', `Invalid character in ${place}`);
}

export function validateHeaderName(name: unknown, label?: string): asserts name is string {
  validateToken(name, label || 'Header name');
}

export function validateHeaderValue(name: string, value: unknown): void {
  if (value === undefined) {
    throw codedError(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  validateCharacters(value, `header content ["${name}"]`);
}
