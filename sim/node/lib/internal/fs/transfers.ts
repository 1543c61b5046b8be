// Reads and writes of a descriptor. Beside the count, their callbacks and promises give back the program's buffer.

import { Buffer } from '../buffer/class';
import { invalidArgType, invalidArgValue, outOfRange } from '../errors';
import { validateInteger, validateObject } from '../validate';
import { bytesOf, type Options, partOf, toBytes, toFd } from './arguments';
import * as calls from './calls';
import { release } from './release';
import { type Form, mapped, type Steps, tick } from './steps';

export type Transfer = Steps<number> & { given: unknown };

const transfer = (steps: Steps<number>, given: unknown): Transfer => Object.assign(steps, { given });

function* nothing(form: Form): Steps<number> {
  if (form === 'callback') yield tick;
  return 0;
}

function toOffset(offset: unknown): number {
  const start = offset ?? 0;
  validateInteger(start, 'offset', 0);
  return start;
}

function toReadPosition(position: unknown): number {
  if (position === undefined || position === null) return -1;
  if (typeof position !== 'number' && typeof position !== 'bigint') {
    throw invalidArgType('position', 'of type bigint or integer', position);
  }
  if (typeof position === 'number') validateInteger(position, 'position', -1);
  return Number(position);
}

const toWritePosition = (position: unknown): number => (Number.isSafeInteger(position) ? (position as number) : -1);

/** The offset, length and position, which may come as an object. */
const rangeOf = ([offset, length, position]: unknown[]): Options =>
  typeof offset === 'object' && offset !== null ? offset : { offset, length, position };

export function read(this: Form, file: unknown, ...args: unknown[]): Transfer {
  const fd = toFd(file);
  let [buffer] = args;
  let range = rangeOf(args.slice(1));
  if (!ArrayBuffer.isView(buffer) && args.length <= 1 && this !== 'sync') {
    const options = buffer ?? {};
    validateObject(options, 'options');
    range = options;
    buffer = range.buffer ?? Buffer.alloc(16384);
  }
  if (!ArrayBuffer.isView(buffer)) {
    throw invalidArgType('buffer', 'an instance of Buffer, TypedArray, or DataView', buffer);
  }
  const offset = toOffset(range.offset);
  const length = (range.length ?? (args.length > 2 && this !== 'promise' ? 0 : buffer.byteLength - offset)) | 0;
  const position = toReadPosition(range.position);
  if (length === 0) return transfer(nothing(this), buffer);
  if (buffer.byteLength === 0) throw invalidArgValue('buffer', buffer, 'is empty and cannot be written');
  return transfer(calls.read(fd, partOf(buffer, offset, length), position), buffer);
}

export function write(this: Form, file: unknown, data: unknown, ...args: unknown[]): Transfer {
  const fd = toFd(file);
  if (!ArrayBuffer.isView(data)) {
    const [position, encoding] = args;
    const text = release.takesAnyData ? String(data) : data;
    const bytes = toBytes(text, Buffer.isEncoding(encoding) && encoding, 'buffer');
    return transfer(calls.write(fd, bytes, toWritePosition(position)), text);
  }
  if (this === 'promise' && data.byteLength === 0) return transfer(nothing(this), data);
  const range = rangeOf(args);
  const offset = toOffset(range.offset);
  if (offset > data.byteLength) throw outOfRange('offset', `<= ${data.byteLength}`, offset);
  const bytes = partOf(data, offset, typeof range.length === 'number' ? range.length : data.byteLength - offset);
  return transfer(calls.write(fd, bytes, toWritePosition(range.position)), data);
}

function toParts(buffers: unknown): Uint8Array[] {
  if (Array.isArray(buffers) && buffers.every(ArrayBuffer.isView)) return buffers.map((view) => bytesOf(view));
  throw invalidArgType('buffers', 'an ArrayBufferView[]', buffers);
}

export function readv(this: Form, file: unknown, buffers: unknown, position: unknown = null): Transfer {
  const [fd, parts] = [toFd(file), toParts(buffers)];
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  const scatter = (count: number) => {
    let rest = whole.subarray(0, count);
    for (const part of parts) {
      part.set(rest.subarray(0, part.length));
      rest = rest.subarray(part.length);
    }
    return count;
  };
  return transfer(mapped(calls.read(fd, whole, toWritePosition(position)), scatter), buffers);
}

export function writev(this: Form, file: unknown, buffers: unknown, position: unknown = null): Transfer {
  const [fd, parts] = [toFd(file), toParts(buffers)];
  const steps = parts.length === 0 ? nothing(this) : calls.write(fd, Buffer.concat(parts), toWritePosition(position));
  return transfer(steps, buffers);
}
