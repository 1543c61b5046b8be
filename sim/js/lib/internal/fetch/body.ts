// What requests and responses share: https://fetch.spec.whatwg.org/#body-mixin

import { refuse } from '../refuse';
import { URLSearchParams } from '../url';
import { Blob } from './blob';
import { type Body, bodyFrom, bodyOver, isUnusable, isUsed, readBody, splitBody, streamOf } from './body_reading';
import { copyOfBytes, utf8Bytes, utf8Text } from './bytes';
import { encodeMultipart, FormData } from './form_data';
import type { HeaderList } from './headers';
import { faults } from './runtime';

/** A request's or a response's state. */
export interface Message {
  headers: HeaderList;
  body: Body | null;
}

/** The standard's "extract". The body's own type goes into the headers, unless they name one. */
export function extractBody(value: unknown, headers: HeaderList): Body {
  const typed = (source: Blob | Uint8Array, type: string) => {
    if (type) headers.setIfAbsent('content-type', type);
    return bodyFrom(source);
  };
  if (value instanceof FormData) value = encodeMultipart(value);
  if (value instanceof Blob) return typed(value, value.type);
  if (value instanceof URLSearchParams) {
    return typed(utf8Bytes(`${value}`), 'application/x-www-form-urlencoded;charset=UTF-8');
  }
  const bytes = copyOfBytes(value);
  if (bytes) return bodyFrom(bytes);
  const stream = streamOf(value);
  if (!stream) return typed(utf8Bytes(`${value}`), 'text/plain;charset=UTF-8');
  const body = bodyOver(stream);
  if (isUnusable(body)) throw faults.usedStream();
  return body;
}

export const cloneMessage = <State extends Message>(message: State): State => ({
  ...message,
  headers: message.headers.clone(),
  body: message.body && splitBody(message.body),
});

function parseForm(bytes: Uint8Array, type: string): FormData {
  if (/^multipart\/form-data/i.test(type)) refuse('formData() of a multipart body');
  if (!/^application\/x-www-form-urlencoded/i.test(type)) throw faults.notAForm();
  const form = new FormData();
  new URLSearchParams(utf8Text(bytes)).forEach((value: string, name: string) => form.append(name, value));
  return form;
}

export function mixInBody<Instance extends object>(
  prototype: Instance,
  stateOf: (instance: Instance) => Message,
): void {
  const consume = <Result>(
    instance: Instance,
    method: string,
    convert: (bytes: Uint8Array, type: string) => Result,
  ) => {
    const { body, headers } = stateOf(instance);
    const call = { owner: prototype.constructor.name, method };
    return readBody(body, (bytes) => convert(bytes, headers.get('content-type') ?? ''), call);
  };
  const members: object & ThisType<Instance> = {
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      const { body } = stateOf(this);
      return body !== null && isUsed(body);
    },
    blob() {
      return consume(this, 'blob', (bytes, type) => new Blob([bytes], { type: type.replace(/\s*;\s*/g, ';') }));
    },
    arrayBuffer() {
      return consume(this, 'arrayBuffer', (bytes) => bytes.buffer);
    },
    text() {
      return consume(this, 'text', utf8Text);
    },
    json() {
      return consume(this, 'json', (bytes): unknown => JSON.parse(utf8Text(bytes)));
    },
    formData() {
      return consume(this, 'formData', parseForm);
    },
    bytes() {
      return consume(this, 'bytes', (bytes) => bytes);
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
}
