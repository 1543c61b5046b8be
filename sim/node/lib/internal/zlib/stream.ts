// The stream behind every zlib call. A write goes to the pool once, and again whenever it fills the output buffer.
import * as streams from '../../stream';
import { Buffer } from '../buffer/class';
import { codedError } from '../errors';
import { jobSlot } from '../pool';
import { profile } from '../profile';
import { refuse } from '../refuse';
import type { Done, Options } from '../stream/types';
import { nextTick } from '../ticks';
import constants from './constants.json';
import { checkedLevel, checkedStrategy, inRange, openCodec, type Settings, settingsOf } from './options';

const native = binding('zlib');
const isFirst = profile.streamsAreFirstGeneration;
const { Transform } = isFirst ? require<typeof import('../stream/first')>('../stream/first').default : streams;

/** zlib's statuses, from name to number and back. */
export const codes: Record<string, string | number> = {};
for (const name of 'OK STREAM_END NEED_DICT ERRNO STREAM_ERROR DATA_ERROR MEM_ERROR BUF_ERROR VERSION_ERROR'.split(
  ' ',
)) {
  codes[`Z_${name}`] = constants[`Z_${name}` as 'Z_OK'];
}
for (const name of Object.keys(codes)) codes[codes[name]] = name;

const failureOf = ([, , message, errno, code]: CodecProgress): Error | undefined =>
  errno === undefined ? undefined : Object.assign(new Error(message), { errno, code: code || codes[errno] });

export const tooLarge = (most: number): Error =>
  codedError(RangeError, 'ERR_BUFFER_TOO_LARGE', `Cannot create a Buffer larger than ${most} bytes`);

const { Z_NO_FLUSH, Z_BLOCK, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH } = constants;
const flushesByStrength = [Z_NO_FLUSH, Z_BLOCK, Z_PARTIAL_FLUSH, Z_SYNC_FLUSH, Z_FULL_FLUSH, Z_FINISH];
const stronger = (one: number, other: number): number =>
  flushesByStrength.indexOf(one) > flushesByStrength.indexOf(other) ? one : other;

/** `flush()` queues an empty write, so that it keeps its place among the others. */
const flushRequests = new WeakMap<object, number>();

export class ZlibBase extends Transform {
  bytesWritten = 0;
  #handle?: CodecHandle;
  readonly #settings: Settings;
  #tuning: number[];
  /** What is left of the output buffer. Its size decides where chunks are cut, and so how many trips are made. */
  #room: Buffer;
  /** The next trip, while the reader lags. */
  #postponed?: () => void;

  constructor(format: number, options: Options) {
    const handle = openCodec(format, options);
    const settings = settingsOf(format, options);
    super({ ...options, encoding: null, objectMode: false, writableObjectMode: false });
    this.#handle = handle;
    this.#settings = settings;
    this.#tuning = [checkedLevel(options.level, 'level'), checkedStrategy(options.strategy, 'strategy')];
    this.#room = Buffer.allocUnsafe(settings.chunkSize);
    if (isFirst) this.once('end', () => this.close());
  }

  get _closed(): boolean {
    return !this.#handle;
  }

  get _handle(): never {
    return refuse("a zlib stream's _handle");
  }

  get _maxOutputLength(): number {
    return this.#settings.maxOutputLength;
  }

  reset(): void {
    native.reset(this.#openHandle());
  }

  flush(kind?: unknown, done?: Callback): void {
    if (typeof kind === 'function') return this.flush(undefined, kind as Callback);
    const { ending, finished } = this._writableState;
    if (finished || (ending && isFirst)) return done && nextTick(done);
    if (ending) return void (done && this.once('end', done));
    const request = Buffer.alloc(0);
    flushRequests.set(request, inRange(kind, 'kind', Z_NO_FLUSH, Z_BLOCK, this.#settings.fullFlush) | 0);
    this.write(request, '', done);
  }

  params(level: unknown, strategy: unknown, done?: Callback): void {
    const tuning = [checkedLevel(level, 'level'), checkedStrategy(strategy, 'strategy')];
    if (`${tuning}` === `${this.#tuning}`) return nextTick(done as Callback);
    this.flush(Z_SYNC_FLUSH, () => {
      native.tune(this.#openHandle(), tuning[0] | 0, tuning[1] | 0);
      this.#tuning = tuning;
      done?.();
    });
  }

  close(done?: Callback): void {
    if (done && isFirst) nextTick(done);
    else if (done) streams.finished(this, done);
    this.destroy();
  }

  override _destroy(error: unknown, done: Done): void {
    this.#release();
    done(error);
  }

  override _flush(done: Done): void {
    this._transform(Buffer.alloc(0), '', done);
  }

  /** With a `_final` of its own, a Transform finishes without waiting for `_flush`. */
  override _final(done: Done): void {
    done();
  }

  override _transform(chunk: Uint8Array, _encoding: string, done: Done): void {
    if (!this.#handle) return nextTick(done);
    const flush = flushRequests.get(chunk) ?? this.#settings.flush;
    const isLast = this._writableState.ending && this.writableLength === chunk.length;
    this.#makeTrip(chunk, isLast ? stronger(flush, this.#settings.finishFlush) : flush, done);
  }

  override _read(size: number): void {
    const trip = this.#postponed;
    this.#postponed = undefined;
    trip?.();
    super._read(size);
  }

  /** All of the work at once, on the main thread. */
  static runSync(engine: ZlibBase, whole: Uint8Array): Buffer[] {
    const { finishFlush, maxOutputLength } = engine.#settings;
    const pieces: Buffer[] = [];
    let length = 0;
    for (let input = whole, isFull = true; isFull;) {
      const progress = native.runNow(engine.#openHandle(), finishFlush, input, engine.#room);
      const [read, written] = progress;
      const failure = failureOf(progress) ?? ((length += written) > maxOutputLength && tooLarge(maxOutputLength));
      if (failure) {
        engine.#release();
        throw failure;
      }
      isFull = written === engine.#room.length;
      input = input.subarray(read);
      engine.#take(progress, (piece) => pieces.push(piece) > 0);
    }
    engine.#release();
    return pieces;
  }

  #makeTrip(input: Uint8Array, flush: number, done: Done): void {
    const slot = jobSlot((progress: CodecProgress) => {
      const failure = failureOf(progress);
      if (failure) return this.#fail(failure);
      const [read, written] = progress;
      const isFull = written === this.#room.length;
      const isWanted = this.destroyed || this.#take(progress, (piece) => this.push(piece));
      if (this.destroyed) return isFirst || done();
      if (!isFull) return this.#endWrite(read < input.length, done);
      const next = () => this.#makeTrip(input.subarray(read), flush, done);
      if (isWanted || !profile.zlibHeedsBackpressure) next();
      else this.#postponed = next;
    });
    native.runOnPool(slot, this.#openHandle(), flush, input, this.#room);
  }

  #endWrite(hasGarbage: boolean, done: Done): void {
    if (hasGarbage && this.#settings.rejectsGarbage) {
      const message = 'Trailing junk found after the end of the compressed stream';
      const error = codedError(TypeError, 'ERR_TRAILING_JUNK_AFTER_STREAM_END', message);
      this.destroy(error);
      return done(error);
    }
    if (hasGarbage && !isFirst) this.push(null);
    done();
  }

  /** Hands on what a call has written, if anything. Gives false if the receiver has had enough. */
  #take([read, written]: CodecProgress, receive: (piece: Buffer) => boolean): boolean {
    const piece = this.#room.slice(0, written);
    this.bytesWritten += read;
    this.#room = written < this.#room.length ? this.#room.slice(written) : Buffer.allocUnsafe(this.#settings.chunkSize);
    return written === 0 || receive(piece);
  }

  #fail(error: Error): void {
    this.#release();
    if (isFirst) this.emit('error', error);
    else this.destroy(error);
  }

  #openHandle(): CodecHandle {
    if (this.#handle) return this.#handle;
    throw codedError(Error, 'ERR_INTERNAL_ASSERTION', 'zlib binding closed');
  }

  #release(): void {
    if (this.#handle) native.close(this.#handle);
    this.#handle = this.#postponed = undefined;
  }
}

if (isFirst) Reflect.deleteProperty(ZlibBase.prototype, '_final');
