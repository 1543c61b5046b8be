// Buffer's readUInt16LE, writeDoubleBE and their kin.
import { outOfRange } from '../errors';
import { profile } from '../profile';
import { validateNumber } from '../validate';
import { outOfBounds } from './bytes';

function validateWhole(value: unknown, name: string): asserts value is number {
  validateNumber(value, name);
  if (Math.floor(value) !== value) throw outOfRange(name, 'an integer', value);
}

function validatePlace(bytes: Uint8Array, offset: unknown, size: number): asserts offset is number {
  validateWhole(offset, 'offset');
  const last = bytes.length - size;
  if (last < 0) throw outOfBounds();
  if (offset < 0 || offset > last) throw outOfRange('offset', `>= 0 and <= ${last}`, offset);
}

function validateSize(size: unknown): asserts size is number {
  validateWhole(size, 'byteLength');
  if (size < 1 || size > 6) throw outOfRange('byteLength', '>= 1 and <= 6', size);
}

function validateFits(value: number | bigint, size: number, signed: boolean): void {
  const bits = size * 8 - Number(signed);
  const limit = 2 ** bits;
  const least = signed ? -limit : 0;
  if (!(value < least || (size === 8 ? value >= limit : value > limit - 1))) return;
  const n = size === 8 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range = size > 4 ? `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}` : `>= ${least} and <= ${limit - 1}`;
  throw outOfRange('value', range, value);
}

/** Every number passes through here, most significant byte first. */
const scratch = new DataView(new ArrayBuffer(8));

function load(bytes: Uint8Array, offset: unknown, size: number, littleEndian: boolean): DataView {
  validatePlace(bytes, offset, size);
  for (let index = 0; index < size; index++) {
    scratch.setUint8(index, bytes[offset + (littleEndian ? size - 1 - index : index)]);
  }
  return scratch;
}

function store(bytes: Uint8Array, offset: unknown, size: number, littleEndian: boolean): number {
  validatePlace(bytes, offset, size);
  for (let index = 0; index < size; index++) {
    bytes[offset + (littleEndian ? size - 1 - index : index)] = scratch.getUint8(index);
  }
  return offset + size;
}

interface Format {
  get(view: DataView, size: number): number | bigint;
  set(view: DataView, value: never, size: number): void;
}

const integer = (signed: boolean): Format => ({
  get(view, size) {
    let value = signed ? view.getInt8(0) : view.getUint8(0);
    for (let index = 1; index < size; index++) value = value * 256 + view.getUint8(index);
    return value;
  },
  set(view, given: number, size) {
    const value = +given;
    validateFits(value, size, signed);
    for (let index = size - 1, rest = Math.trunc(value); index >= 0; index--, rest = Math.floor(rest / 256)) {
      view.setUint8(index, rest);
    }
  },
});

const bigInteger = (signed: boolean): Format => ({
  get: (view) => (signed ? view.getBigInt64(0) : view.getBigUint64(0)),
  set(view, value: bigint) {
    validateFits(value, 8, signed);
    view.setBigUint64(0, value & 0xffffffffffffffffn);
  },
});

const float: Format = {
  get: (view, size) => (size === 4 ? view.getFloat32(0) : view.getFloat64(0)),
  set: (view, value: number, size) => (size === 4 ? view.setFloat32(0, value) : view.setFloat64(0, value)),
};

/** Without a size, the caller gives one. */
function accessors(format: Format, littleEndian: boolean, size?: number): Record<'read' | 'write', Callback> {
  const read = (bytes: Uint8Array, offset: unknown, size: number) =>
    format.get(load(bytes, offset, size, littleEndian), size);
  const write = (bytes: Uint8Array, value: never, offset: unknown, size: number) => {
    format.set(scratch, value, size);
    return store(bytes, offset, size, littleEndian);
  };
  if (size) {
    return {
      read(offset = 0) {
        return read(this, offset, size);
      },
      write(value, offset = 0) {
        return write(this, value as never, offset, size);
      },
    };
  }
  return {
    read(offset, size) {
      if (offset === undefined) validateNumber(offset, 'offset');
      validateSize(size);
      return read(this, offset, size);
    },
    write(value, offset, size) {
      validateSize(size);
      return write(this, value as never, offset, size);
    },
  };
}

export function addNumberMethods(prototype: object): void {
  const methods = prototype as Record<string, Callback>;
  const add = (type: string, format: Format, size?: number) => {
    for (const order of size === 1 ? [''] : ['LE', 'BE']) {
      const { read, write } = accessors(format, order === 'LE', size);
      for (const name of profile.hasBufferUintAliases ? [type, type.replace('UInt', 'Uint')] : [type]) {
        methods[`read${name}${order}`] = read;
        methods[`write${name}${order}`] = write;
      }
    }
  };
  for (const type of ['UInt', 'Int']) {
    const format = integer(type === 'Int');
    add(type, format);
    for (const size of [1, 2, 4]) add(`${type}${size * 8}`, format, size);
    add(`Big${type}64`, bigInteger(type === 'Int'), 8);
  }
  add('Float', float, 4);
  add('Double', float, 8);
}
