// What file streams have in common, in every release.

import { outOfRange } from '../errors';
import { validateInteger } from '../validate';
import { type Options, toOptions, withoutUrl } from './arguments';

export interface FileStream {
  fd: number | null;
  path?: unknown;
  flags?: unknown;
  mode?: unknown;
  start?: number;
  /** Where the next read or write goes, if the stream has a start. */
  pos?: number;
}

export interface Range {
  end: number;
  bytesRead: number;
}

export function streamOptions(given: unknown): Options {
  const copy: Options = {};
  const options = toOptions(given);
  for (const name in options) copy[name] = options[name];
  return copy;
}

export function setPath(stream: FileStream, path: unknown, { flags, mode = 0o666 }: Options, usualFlags: string): void {
  Object.assign(stream, { path: withoutUrl(path), flags: flags === undefined ? usualFlags : flags, mode });
}

export function setStart(stream: FileStream, { start }: Options): void {
  if (start !== undefined) validateInteger(start, 'start', 0);
  stream.start = stream.pos = start;
}

export function setRange(stream: FileStream & Range, options: Options): void {
  const { start, end = Infinity } = options;
  setStart(stream, options);
  if (end !== Infinity) validateInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  Object.assign(stream, { end, bytesRead: 0 });
}

export const readChunk = 64 * 1024;

export const leftToRead = (stream: FileStream & Range): number => stream.end - (stream.pos ?? stream.bytesRead) + 1;

/** Makes a constructor that also works without `new`, or on an object that inherits from it. */
export function streamClass<Instance extends object>(
  name: string,
  Base: { prototype: object },
  setUp: (stream: Instance, path: unknown, options: Options) => void,
  members: object & ThisType<Instance>,
): Callback {
  const { [name]: Class } = {
    [name]: function (this: unknown, path: unknown, options: unknown): unknown {
      if (!(this instanceof Class)) return Reflect.construct(Class, [path, options]);
      return setUp(this as Instance, path, streamOptions(options));
    },
  };
  Object.setPrototypeOf(Class, Base);
  Object.setPrototypeOf(Class.prototype, Base.prototype);
  Object.defineProperties(Class.prototype, Object.getOwnPropertyDescriptors(members));
  Object.defineProperty(Class.prototype, 'pending', {
    configurable: true,
    get(this: FileStream) {
      return this.fd === null;
    },
  });
  return Class;
}
