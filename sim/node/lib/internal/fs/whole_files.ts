// readFile, writeFile and appendFile, of a path or a descriptor.

import { Buffer } from '../buffer/class';
import { codedError } from '../errors';
import { refuse } from '../refuse';
import { largestInt32, type Options, switchOf, toBytes, toFile, toFlags, toMode, toOptions } from './arguments';
import * as calls from './calls';
import { checkSignal, type Signal, systemError } from './errors';
import { release } from './release';
import { toStats } from './stats';
import { awaiting, type Form, mapped, plusTurns, promiseOf, type Steps, tick } from './steps';

const unknownSizeChunk = 64 * 1024;

/** @param knownSize 0 if the file does not tell it */
function* readContent(fd: number, form: Form, signal?: Signal, knownSize?: number): Steps<Buffer> {
  if (form === 'promise') checkSignal(signal);
  const stats = knownSize === undefined ? toStats(yield* calls.status(fd)) : undefined;
  const size = knownSize ?? (stats?.isFile() ? stats.size : 0);
  if (size > largestInt32) {
    throw codedError(RangeError, 'ERR_FS_FILE_TOO_LARGE', `File size (${size}) is greater than 2 GiB`);
  }
  const most = { sync: Infinity, callback: release.callbackReadChunk, promise: release.promiseChunk }[form];
  const trustsSize = size > 0 && !(form === 'promise' && release.promiseReadsUntilEmpty);
  const chunks: Buffer[] = [];
  for (let total = 0, isDone = false; !isDone;) {
    checkSignal(signal);
    const chunk = Buffer.allocUnsafeSlow(Math.min(most, trustsSize ? size - total : unknownSizeChunk));
    const count = yield* calls.read(fd, chunk);
    chunks.push(chunk.subarray(0, count) as Buffer);
    total += count;
    isDone = count === 0 || (trustsSize && (total === size || (form === 'promise' && size <= most)));
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

function* readPath(path: string, flags: number, form: Form, signal?: Signal): Steps<Buffer> {
  checkSignal(signal);
  if (form === 'sync' || !release.movesWholeFiles) {
    const fd = yield* calls.openFor(path, flags);
    return yield* calls.closingAfter(fd, readContent(fd, form, signal));
  }
  const found = yield* calls.call(['open', path], 'readWhole', calls.backingPath(path), flags, release.promiseChunk);
  if (!Array.isArray(found)) {
    checkSignal(signal);
    return Buffer.from(found);
  }
  if (found.length === 1) throw systemError(found[0], 'read', path);
  return yield* calls.closingAfter(found[0], readContent(found[0], form, signal, found[1]));
}

function* readDescriptor(fd: number, form: Form, signal?: Signal): Steps<Buffer> {
  if (form !== 'callback') return yield* plusTurns(readContent(fd, form, signal), 1);
  // Ticks stand in for the opening and the closing.
  yield tick;
  try {
    return yield* readContent(fd, form, signal);
  } finally {
    yield tick;
  }
}

const signalOf = (options: Options, form: Form): Signal | undefined => (form === 'sync' ? undefined : options.signal);

export function readFile(this: Form, given: unknown, settings: unknown = null): Steps<Buffer | string> {
  const options = toOptions(settings);
  if (release.movesWholeFiles && options.buffer !== undefined) refuse('the buffer option of fs.readFile');
  const [file, signal] = [toFile(given), signalOf(options, this)];
  const reading =
    typeof file === 'number'
      ? readDescriptor(file, this, signal)
      : readPath(file, toFlags(options.flag || 'r'), this, signal);
  return mapped(reading, (bytes) => (options.encoding ? bytes.toString(options.encoding) : bytes));
}

function* writeBytes(fd: number, bytes: Uint8Array, form: Form, signal?: Signal): Steps {
  const most = form === 'promise' ? release.promiseChunk : Infinity;
  // Only the callback form makes a trip to write nothing.
  for (let done = 0, isFirst = form === 'callback'; isFirst || done < bytes.length; isFirst = false) {
    checkSignal(signal);
    done += yield* calls.write(fd, bytes.subarray(done, done + most));
  }
}

type Source = Iterable<unknown> | AsyncIterable<unknown>;

const isSource = (data: unknown): data is Source =>
  typeof data === 'object' &&
  data !== null &&
  !ArrayBuffer.isView(data) &&
  (Symbol.iterator in data || Symbol.asyncIterator in data);

async function writeSource(fd: number, source: Source, { signal, encoding }: Options): Promise<void> {
  for await (const item of source) {
    checkSignal(signal);
    const bytes = ArrayBuffer.isView(item) ? toBytes(item, '', 'data') : Buffer.from(item, encoding || 'utf8');
    if (bytes.length > 0) await promiseOf(() => writeBytes(fd, bytes, 'promise', signal));
    checkSignal(signal);
  }
}

interface Writing {
  form: Form;
  content: Uint8Array | Source;
  options: Options;
  signal?: Signal;
  flushes: boolean;
}

// These are not closures, since V8 makes a prototype and a map for each generator function that it is given.

function* writeContent(fd: number, { form, content, options, signal, flushes }: Writing): Steps {
  checkSignal(signal);
  if (content instanceof Uint8Array) yield* writeBytes(fd, content, form, signal);
  else yield awaiting(writeSource(fd, content, options));
  if (flushes) yield* calls.sync(fd);
}

function* writePath(path: string, flags: number, mode: number, writing: Writing): Steps {
  const { form, content, signal, flushes } = writing;
  checkSignal(signal);
  const isSmall = content instanceof Uint8Array && (form === 'callback' || content.length <= release.promiseChunk);
  if (form === 'sync' || !release.movesWholeFiles || flushes || !isSmall) {
    const fd = yield* calls.openFor(path, flags, mode);
    return yield* calls.closingAfter(fd, writeContent(fd, writing));
  }
  if (calls.isOutputPath(path)) return yield* writeBytes(path === '/dev/stdout' ? 1 : 2, content, 'callback');
  const [failure] = yield* calls.call(['open', path], 'writeWhole', path, flags, mode, content);
  if (failure) throw systemError(failure, 'write', path);
  checkSignal(signal);
}

function writeWithFlag(form: Form, given: unknown, data: unknown, settings: unknown, usualFlag: string): Steps {
  const options = toOptions(settings);
  const flushes = release.takesFlush && switchOf({ flush: options.flush ?? false }, 'flush');
  const signal = signalOf(options, form);
  const content =
    form === 'promise' && !release.takesAnyData && isSource(data)
      ? data
      : toBytes(release.takesAnyData && !ArrayBuffer.isView(data) ? `${data}` : data, options.encoding, 'data');
  const file = toFile(given);
  const writing = {
    form,
    content,
    options,
    signal,
    flushes: flushes && !(form === 'promise' && typeof file === 'number'),
  };
  if (typeof file === 'number') return plusTurns(writeContent(file, writing), 2);
  return writePath(file, toFlags(options.flag || usualFlag), toMode(options.mode, 0o666), writing);
}

export function writeFile(this: Form, file: unknown, data: unknown, options: unknown = null): Steps {
  return writeWithFlag(this, file, data, options, 'w');
}

export function appendFile(this: Form, file: unknown, data: unknown, options: unknown = null): Steps {
  return writeWithFlag(this, file, data, options, 'a');
}
