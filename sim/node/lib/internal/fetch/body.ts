// What requests and responses share: https://fetch.spec.whatwg.org/#body-mixin

import { profile } from '../profile';
import { delayed, resolved, then } from '../promises';
import { refuse } from '../refuse';
import { URLSearchParams } from '../url/search_params';
import { Blob } from './blob';
import { type ByteStream, closeByteStream, concatenate, copyOfBytes, streams, utf8Bytes, utf8Text } from './bytes';
import { encodeMultipart, FormData } from './form_data';
import type { HeaderList } from './headers';

export interface Body {
  stream: ByteStream;
  /** What can make the stream again, for a redirect. A program's own stream has none. */
  source?: Blob | Uint8Array;
}

/** A request's or a response's state. */
export interface Message {
  headers: HeaderList;
  body: Body | null;
}

export const lengthOf = ({ source }: Body): number | undefined =>
  source instanceof Blob ? source.size : source?.length;

export const isUnusable = (body: Body | null): boolean =>
  body !== null && (body.stream.locked || streams().isDisturbed(body.stream));

export function bodyFrom(source: Blob | Uint8Array): Body {
  if (source instanceof Blob) return { stream: source.stream(), source };
  const stream = new (streams().ReadableStream)({
    type: 'bytes',
    [profile.bodiesFillAtOnce ? 'start' : 'pull'](controller: Parameters<typeof closeByteStream>[0]) {
      if (source.length > 0) controller.enqueue(source.slice());
      void then(delayed(resolved(), profile.bodyEndTurns), () => closeByteStream(controller));
    },
  });
  return { stream, source };
}

async function* asBytes(chunks: AsyncIterable<unknown>): AsyncIterable<Uint8Array> {
  for await (const chunk of chunks) yield copyOfBytes(chunk) ?? utf8Bytes(`${chunk}`);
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
  const { ReadableStream } = streams();
  if (value instanceof ReadableStream) {
    if (isUnusable({ stream: value })) throw new TypeError('Response body object should not be disturbed or locked');
    return { stream: value };
  }
  if (Symbol.asyncIterator in Object(value))
    return { stream: ReadableStream.from(asBytes(value as AsyncIterable<unknown>)) };
  const bytes = copyOfBytes(value);
  return bytes ? bodyFrom(bytes) : typed(utf8Bytes(`${value}`), 'text/plain;charset=UTF-8');
}

export function cloneMessage<State extends Message>(message: State): State {
  const copy = { ...message, headers: message.headers.clone() };
  if (message.body) {
    const [kept, given] = message.body.stream.tee();
    copy.body = { ...message.body, stream: given };
    message.body.stream = kept;
  }
  return copy;
}

async function readAll<Result>(body: Body | null, convert: (bytes: Uint8Array) => Result): Promise<Result> {
  if (isUnusable(body)) throw new TypeError(profile.unusableBodyMessage);
  const chunks: Uint8Array[] = [];
  const reader = body?.stream.getReader();
  while (reader) {
    const { done, value } = await reader.read();
    if (done) break;
    if (!(value instanceof Uint8Array)) throw new TypeError('Received non-Uint8Array chunk');
    chunks.push(value);
  }
  return convert(concatenate(chunks));
}

function parseForm(bytes: Uint8Array, type: string): FormData {
  if (/^multipart\/form-data/i.test(type)) refuse('formData() of a multipart body');
  if (!/^application\/x-www-form-urlencoded/i.test(type)) {
    throw new TypeError('Content-Type was not one of "multipart/form-data" or "application/x-www-form-urlencoded".');
  }
  const form = new FormData();
  new URLSearchParams(utf8Text(bytes)).forEach((value: string, name: string) => form.append(name, value));
  return form;
}

export function mixInBody<Instance extends object>(
  prototype: Instance,
  stateOf: (instance: Instance) => Message,
): void {
  const consume = <Result>(instance: Instance, convert: (bytes: Uint8Array, type: string) => Result) => {
    const { body, headers } = stateOf(instance);
    const reading = readAll(body, (bytes) => convert(bytes, headers.get('content-type') ?? ''));
    return delayed(reading, profile.bodyTurns);
  };
  const members: object & ThisType<Instance> = {
    get body() {
      return stateOf(this).body?.stream ?? null;
    },
    get bodyUsed() {
      const { body } = stateOf(this);
      return body !== null && streams().isDisturbed(body.stream);
    },
    blob() {
      return consume(this, (bytes, type) => new Blob([bytes], { type: type.replace(/\s*;\s*/g, ';') }));
    },
    arrayBuffer() {
      return consume(this, (bytes) => bytes.buffer);
    },
    text() {
      return consume(this, utf8Text);
    },
    json() {
      return consume(this, (bytes): unknown => JSON.parse(utf8Text(bytes)));
    },
    formData() {
      return consume(this, parseForm);
    },
    bytes() {
      return consume(this, (bytes) => bytes);
    },
  };
  Object.defineProperties(prototype, Object.getOwnPropertyDescriptors(members));
}
