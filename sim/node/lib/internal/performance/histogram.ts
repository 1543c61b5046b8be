// createHistogram and monitorEventLoopDelay.
import { elapsedMs } from '../clock';
import { illegalConstructor, invalidArgType, outOfRange } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateInteger, validateNumber, validateObject } from '../validate';
import { customInspect, inspectInside, type InspectOptions, pick } from '../web_class';
import { Buckets } from './buckets';

const native = binding('health');
const permit = Symbol();
const maxInt64 = BigInt('0x7fffffffffffffff');

class Histogram {
  /** Brings the buckets up to date. */
  readonly #read: () => Buckets;

  constructor(given: unknown, read: () => Buckets) {
    if (given !== permit) throw illegalConstructor();
    this.#read = read;
  }

  get count(): number {
    return this.#read().total;
  }
  get countBigInt(): bigint {
    return BigInt(this.count);
  }
  get min(): number {
    return Number(this.minBigInt);
  }
  get minBigInt(): bigint {
    return BigInt(this.#read().min ?? maxInt64);
  }
  get max(): number {
    return this.#read().max;
  }
  get maxBigInt(): bigint {
    return BigInt(this.max);
  }
  get mean(): number {
    return this.#read().mean;
  }
  get exceeds(): number {
    return this.#read().exceeds;
  }
  get exceedsBigInt(): bigint {
    return BigInt(this.exceeds);
  }
  get stddev(): number {
    return this.#read().deviation;
  }
  get percentiles(): Map<number, number> {
    return new Map(this.#read().percentiles);
  }

  get percentilesBigInt(): Map<number, bigint> {
    return new Map(this.#read().percentiles.map(([percent, value]) => [percent, BigInt(value)]));
  }

  percentile(percent: unknown): number {
    validateNumber(percent, 'percentile');
    if (!(percent > 0 && percent <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percent);
    return this.#read().percentile(percent);
  }

  percentileBigInt(percent: unknown): bigint {
    return BigInt(this.percentile(percent));
  }

  reset(): void {
    this.#read().clear();
  }

  toJSON(): object {
    const percentiles: Record<number, number> = {};
    for (const [percent, value] of this.percentiles) percentiles[percent] = value;
    return { ...pick(this as Histogram, ['count', 'min', 'max', 'mean', 'exceeds', 'stddev']), percentiles };
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    const shown = pick(this as Histogram, ['min', 'max', 'mean', 'exceeds', 'stddev', 'count', 'percentiles']);
    return depth < 0 ? this : `Histogram ${inspectInside(shown, options)}`;
  }
}

class RecordableHistogram extends Histogram {
  readonly #buckets: Buckets;
  #lastMs?: number;

  constructor(given: unknown, buckets: Buckets) {
    super(given, () => buckets);
    this.#buckets = buckets;
  }

  record(value: unknown): void {
    const number = typeof value === 'bigint' ? Number(value) : value;
    if (typeof value === 'bigint' && value > Number.MAX_SAFE_INTEGER) refuse('a histogram value above 2 ** 53');
    validateInteger(number, 'val', 1);
    this.#buckets.record(number);
  }

  recordDelta(): void {
    const now = elapsedMs();
    if (this.#lastMs !== undefined) this.#buckets.record(Math.round((now - this.#lastMs) * 1e6));
    this.#lastMs = now;
  }

  add(other: unknown): void {
    if (!(other instanceof RecordableHistogram))
      throw invalidArgType('other', 'an instance of RecordableHistogram', other);
    for (const [value, count] of [...other.#buckets.counts]) this.#buckets.record(value, count);
    this.#buckets.exceeds += other.exceeds;
  }

  override reset(): void {
    super.reset();
    this.#lastMs = undefined;
  }
}

class ELDHistogram extends Histogram {
  readonly #sampler: number;
  #isEnabled = false;

  constructor(given: unknown, sampler: number) {
    const buckets = new Buckets(1000, Infinity, 3);
    super(given, () => {
      for (const [gap, count] of native.takeGaps(sampler)) buckets.record(gap, count);
      return buckets;
    });
    this.#sampler = sampler;
  }

  enable(): boolean {
    return this.#switchTo(true);
  }
  disable(): boolean {
    return this.#switchTo(false);
  }
  [Symbol.dispose](): void {
    this.disable();
  }

  override reset(): void {
    super.reset();
    native.forgetLastRound(this.#sampler);
  }

  #switchTo(enabled: boolean): boolean {
    if (this.#isEnabled === enabled) return false;
    native.enableSampler(this.#sampler, (this.#isEnabled = enabled));
    return true;
  }
}

export function createHistogram(options: unknown = {}): Histogram {
  validateObject(options, 'options');
  const plain = (bound: unknown) =>
    typeof bound === 'bigint' ? Math.min(Number(bound), Number.MAX_SAFE_INTEGER) : bound;
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  const [least, most] = [plain(lowest), plain(highest)];
  validateInteger(least, 'options.lowest', 1);
  validateInteger(most, 'options.highest', 2 * least);
  validateInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(permit, new Buckets(least, most, figures));
}

export function monitorEventLoopDelay(options: unknown = {}): Histogram {
  validateObject(options, 'options');
  const { resolution = 10, samplePerIteration } = options;
  if (samplePerIteration && profile.delayMaySampleEachTurn) refuse("monitorEventLoopDelay's samplePerIteration");
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(permit, native.addSampler(resolution));
}
