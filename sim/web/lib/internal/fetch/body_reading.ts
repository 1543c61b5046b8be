// In Chrome a body gets a stream only if the program asks for it, and reading a whole one always ends in a task.
import { failed } from '../../dom/idl';
import { then } from '../promises';
import { queueFromOutside, queueTask } from '../tasks';
import { Blob, partsOf } from './blob';
import { type ByteStream, concatenate, streams } from './bytes';
import { Feed } from './feed';
import { networkError } from './runtime';

export class Body {
  /** It has been read as a whole, or handed on. */
  isTaken = false;

  constructor(
    /** Undefined for a program's own stream. */
    public feed?: Feed,
    readonly source?: Blob | Uint8Array,
    public openStream?: ByteStream,
  ) {}

  get stream(): ByteStream {
    if (this.openStream) return this.openStream;
    this.openStream = (this.feed as Feed).stream();
    if (this.isTaken) this.openStream.getReader();
    return this.openStream;
  }
}

export const bytesOf = (source: Blob | Uint8Array): Uint8Array =>
  source instanceof Blob ? concatenate(partsOf(source)) : source;

export const bodyFrom = (source: Blob | Uint8Array): Body =>
  new Body(source instanceof Blob ? Feed.ofBlob(bytesOf(source)) : Feed.of(source), source);

export const bodyOver = (stream: ByteStream): Body => new Body(undefined, undefined, stream);

export const streamOf = (value: unknown): ByteStream | undefined =>
  typeof value === 'object' && value instanceof streams().ReadableStream ? value : undefined;

export const isUsed = ({ isTaken, openStream }: Body): boolean =>
  isTaken || (openStream !== undefined && streams().isDisturbed(openStream));

export const isUnusable = (body: Body | null): boolean =>
  body !== null && (isUsed(body) || body.openStream?.locked === true);

export function splitBody(body: Body): Body {
  if (!body.feed) {
    const [kept, given] = body.stream.tee();
    body.openStream = kept;
    return bodyOver(given);
  }
  // Chrome shares what the program gave by making a Blob of it.
  if (body.source) body.feed = Feed.ofBlob(bytesOf(body.source));
  body.feed.onCancel = body.openStream = undefined;
  return new Body(body.feed, body.source);
}

/** For a request that is made from another, which is left used. */
export function takeOver(body: Body): Body {
  body.isTaken = true;
  return body.feed ? new Body(body.feed, body.source) : bodyOver(body.stream);
}

function drain(stream: ByteStream): Feed {
  const feed = new Feed();
  const reader = stream.getReader();
  const spoil = () => feed.spoil(networkError());
  const read = (): void =>
    void then(
      reader.read(),
      ({ done, value }) => {
        if (done) return feed.add(new Uint8Array(), true);
        if (!(value instanceof Uint8Array)) return spoil();
        feed.add(value, false);
        read();
      },
      spoil,
    );
  read();
  return feed;
}

export function readBody<Result>(
  body: Body | null,
  convert: (bytes: Uint8Array) => Result,
  { owner, method }: { owner: string; method: string },
): Promise<Result> {
  return new Promise((resolve, reject) => {
    if (!body) return resolve(convert(new Uint8Array()));
    if (isUnusable(body)) {
      throw new TypeError(`${failed(method, owner)}body stream ${isUsed(body) ? 'already read' : 'is locked'}`);
    }
    body.isTaken = true;
    if (body.feed) body.openStream?.getReader();
    const feed = body.feed ?? drain(body.stream);
    const settle = () => {
      try {
        resolve(convert(concatenate(feed.chunks)));
      } catch (error) {
        reject(error);
      }
    };
    const look = () => {
      if (feed.failure) reject(feed.failure.reason);
      else if (!feed.isComplete) return;
      else if (method === 'blob' && !body.source) queueFromOutside('networking', settle, 'blobRead');
      else queueTask('networking', settle);
    };
    if (method === 'blob' && body.source)
      return void queueTask('networking', () => resolve(convert(bytesOf(body.source!))));
    feed.follow(look);
    look();
  });
}
