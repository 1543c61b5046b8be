// Node's bodies are always streams, and reading one takes microtasks only.

import { profile } from '../profile';
import { delayed, resolved, then } from '../promises';
import { Blob } from './blob';
import { type ByteStream, closeByteStream, concatenate, copyOfBytes, streams, utf8Bytes } from './bytes';

export interface Body {
  stream: ByteStream;
  /** What can make the stream again, for a redirect. A program's own stream has none. */
  source?: Blob | Uint8Array;
}

export const isUsed = (body: Body): boolean => streams().isDisturbed(body.stream);

export const lengthOf = ({ source }: Body): number | undefined =>
  source instanceof Blob ? source.size : source?.length;

export const isUnusable = (body: Body | null): boolean => body !== null && (body.stream.locked || isUsed(body));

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

/** Gives undefined if the value is to be sent as text. */
export function streamOf(value: unknown): ByteStream | undefined {
  const { ReadableStream } = streams();
  if (value instanceof ReadableStream) return value;
  if (Symbol.asyncIterator in Object(value)) return streams().streamFrom(asBytes(value as AsyncIterable<unknown>));
}

export const bodyOver = (stream: ByteStream): Body => ({ stream });

export function splitBody(body: Body): Body {
  const [kept, given] = body.stream.tee();
  body.stream = kept;
  return { ...body, stream: given };
}

/** For a request that is made from another, which is left used. */
export function takeOver(body: Body): Body {
  const { readable, writable } = new (streams().TransformStream)(streams().ownTransformer);
  then(streams().pipe(body.stream, writable), undefined, () => {});
  return { ...body, stream: readable };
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

export const readBody: <Result>(
  body: Body | null,
  convert: (bytes: Uint8Array) => Result,
  call: { owner: string; method: string },
) => Promise<Result> = (body, convert) => delayed(readAll(body, convert), profile.bodyTurns);
