// The methods by which a program sets an outgoing message's headers.

import { invalidArgType } from '../errors';
import { validateString } from '../validate';
import { headersSent, validateHeaderName, validateHeaderValue } from './errors';
import type { Field } from './head';
import { Stream } from './wire';

/** By lower-case name. Null until the first is set. */
export const outHeaders = Symbol('kOutHeaders');

function validateField(message: HeaderMethods, verb: string, name: string, value: unknown): void {
  if (message._header) throw headersSent(verb);
  validateHeaderName(name);
  validateHeaderValue(name, value);
}

export const fieldsSetOn = (message: HeaderMethods): Field[] => Object.values(message[outHeaders] ?? {});

export class HeaderMethods extends Stream {
  declare [outHeaders]: Record<string, Field> | null;
  /** The whole head, once it is settled. */
  declare _header: string | null;
  declare sendDate: boolean;
  declare _removedConnection: boolean;
  declare _removedContLen: boolean;
  declare _removedTE: boolean;

  get headersSent(): boolean {
    return Boolean(this._header);
  }

  setHeader(name: string, value: unknown): this {
    validateField(this, 'set', name, value);
    (this[outHeaders] ??= Object.create(null))[name.toLowerCase()] = [name, value];
    return this;
  }

  setHeaders(headers: Map<string, unknown>): this {
    if (this._header) throw headersSent('set');
    if (typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidArgType('headers', 'an instance of Headers or Map', headers);
    }
    const cookies: unknown[] = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length > 0 ? this.setHeader('set-cookie', ([] as unknown[]).concat(...cookies)) : this;
  }

  appendHeader(name: string, value: unknown): this {
    validateField(this, 'append', name, value);
    const field = this[outHeaders]?.[name.toLowerCase()];
    if (!field) return this.setHeader(name, value);
    field[1] = ([] as unknown[]).concat(field[1], value);
    return this;
  }

  getHeader(name: string): unknown {
    validateString(name, 'name');
    return this[outHeaders]?.[name.toLowerCase()]?.[1];
  }

  hasHeader(name: string): boolean {
    validateString(name, 'name');
    return this[outHeaders]?.[name.toLowerCase()] !== undefined;
  }

  getHeaderNames(): string[] {
    return Object.keys(this[outHeaders] ?? {});
  }

  getRawHeaderNames(): string[] {
    return fieldsSetOn(this).map(([name]) => name);
  }

  getHeaders(): Record<string, unknown> {
    const headers = Object.create(null);
    for (const [name, value] of fieldsSetOn(this)) headers[name.toLowerCase()] = value;
    return headers;
  }

  /** Removing a header that http would add also stops it from being added. */
  removeHeader(name: string): void {
    validateString(name, 'name');
    if (this._header) throw headersSent('remove');
    const key = name.toLowerCase();
    if (key === 'connection') this._removedConnection = true;
    else if (key === 'content-length') this._removedContLen = true;
    else if (key === 'transfer-encoding') this._removedTE = true;
    else if (key === 'date') this.sendDate = false;
    if (this[outHeaders]) Reflect.deleteProperty(this[outHeaders], key);
  }
}
