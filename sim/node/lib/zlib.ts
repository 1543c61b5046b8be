import process from './process';
import { bytesOf, isAnyArrayBuffer } from './internal/buffer/bytes';
import { Buffer } from './internal/buffer/class';
import { invalidArgType } from './internal/errors';
import { profile } from './internal/profile';
import { refuse } from './internal/refuse';
import type { Options } from './internal/stream/types';
import { validateFunction, validateInteger } from './internal/validate';
import known from './internal/zlib/constants.json';
import { codes, tooLarge, ZlibBase } from './internal/zlib/stream';

type Engine = new (options?: Options) => ZlibBase;

const formats = {
  Deflate: known.DEFLATE,
  Inflate: known.INFLATE,
  Gzip: known.GZIP,
  Gunzip: known.GUNZIP,
  DeflateRaw: known.DEFLATERAW,
  InflateRaw: known.INFLATERAW,
  Unzip: known.UNZIP,
  BrotliCompress: known.BROTLI_ENCODE,
  BrotliDecompress: known.BROTLI_DECODE,
};

let hasWarned = false;

// Not a class, because it may be called without `new`.
function engineClass(name: string, format: number): Engine {
  function Made(this: unknown, options?: Options): ZlibBase {
    if (!new.target && this instanceof Made) refuse(`calling zlib.${name} on an object of one's own`);
    if (!new.target && profile.zlibWarnsWithoutNew && !hasWarned) {
      hasWarned = true;
      process.emitWarning(
        `Instantiating ${name} without the 'new' keyword has been deprecated.`,
        'DeprecationWarning',
        'DEP0184',
      );
    }
    return Reflect.construct(ZlibBase, [format, options || {}], new.target ?? Made);
  }
  Object.setPrototypeOf(Made.prototype, ZlibBase.prototype);
  return Object.defineProperty(Made, 'name', { value: name }) as unknown as Engine;
}

const isBinary = (data: unknown): data is ArrayBufferView | ArrayBufferLike =>
  ArrayBuffer.isView(data) || isAnyArrayBuffer(data);

function resultOf(engine: ZlibBase, pieces: Buffer[], options?: Options): unknown {
  const buffer = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  return options?.info ? { buffer, engine } : buffer;
}

function withCallback(Engine: Engine): Callback {
  return function asyncBufferWrapper(data: unknown, options?: Options | Callback, done?: Callback): void {
    if (typeof options === 'function') return asyncBufferWrapper(data, {}, options as Callback);
    const engine = new Engine(options);
    validateFunction(done, 'callback');
    const pieces: Buffer[] = [];
    let length = 0;
    const fail = (error: unknown) => {
      engine.removeAllListeners('end');
      done.call(engine, error);
    };
    engine.on('data', (piece: Buffer) => {
      pieces.push(piece);
      if ((length += piece.length) <= engine._maxOutputLength) return;
      engine.close();
      fail(tooLarge(engine._maxOutputLength));
    });
    engine.on('error', fail).on('end', () => {
      engine.close();
      done.call(engine, null, resultOf(engine, pieces, options));
    });
    engine.end(isBinary(data) ? bytesOf(data) : data);
  };
}

function blocking(Engine: Engine): Callback {
  return function syncBufferWrapper(data: unknown, options?: Options): unknown {
    const engine = new Engine(options);
    const input = typeof data === 'string' ? Buffer.from(data) : data;
    if (isBinary(input)) return resultOf(engine, ZlibBase.runSync(engine, bytesOf(input)), options);
    throw invalidArgType(
      'buffer',
      'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer',
      data,
    );
  };
}

function crc32(data: unknown, value: unknown = 0): number {
  const input = typeof data === 'string' ? Buffer.from(data) : data;
  if (!ArrayBuffer.isView(input)) {
    throw invalidArgType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  }
  validateInteger(value, 'value', 0, 2 ** 32 - 1);
  return binding('zlib').crc32(bytesOf(input), value);
}

const constants: Record<string, number> = Object.assign(Object.create(null), known, { Z_MAX_CHUNK: Infinity });
const zlib: Record<string, unknown> = { crc32, constants, codes: Object.freeze(codes) };

for (const [name, format] of Object.entries(formats)) {
  const Engine = (zlib[name] = engineClass(name, format));
  const verb = name[0].toLowerCase() + name.slice(1);
  zlib[verb] = withCallback(Engine);
  zlib[`${verb}Sync`] = blocking(Engine);
  zlib[`create${name}`] = (options?: Options) => new Engine(options);
}
for (const name of Object.keys(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value: constants[name] });
}

export default zlib;
