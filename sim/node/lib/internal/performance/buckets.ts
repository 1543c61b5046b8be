/**
 * Counts whole numbers to a given number of significant figures, in the buckets that HdrHistogram uses, so that every
 * statistic is rounded as Node's is. Only the buckets in use take memory.
 */
export class Buckets {
  /** By the lowest value of each bucket. */
  readonly counts = new Map<number, number>();
  total = 0;
  exceeds = 0;
  readonly #narrowest: number;
  /** Buckets are twice as wide from this value on, and again from each of its doubles. */
  readonly #firstDoubling: number;

  constructor(
    lowest: number,
    readonly highest: number,
    figures: number,
  ) {
    this.#narrowest = 2 ** Math.floor(Math.log2(lowest));
    this.#firstDoubling = this.#narrowest * 2 ** Math.ceil(Math.log2(2 * 10 ** figures));
  }

  #widthAt(value: number): number {
    let width = this.#narrowest;
    for (let bound = this.#firstDoubling; bound <= value; bound *= 2) width *= 2;
    return width;
  }

  #top = (bucket: number): number => bucket + this.#widthAt(bucket) - 1;
  #middle = (bucket: number): number => bucket + Math.floor(this.#widthAt(bucket) / 2);
  #ascending = (): [bucket: number, count: number][] => [...this.counts].sort(([one], [other]) => one - other);

  record(value: number, count = 1): void {
    if (value > this.highest) return void (this.exceeds += count);
    const bucket = value - (value % this.#widthAt(value));
    this.counts.set(bucket, (this.counts.get(bucket) ?? 0) + count);
    this.total += count;
  }

  clear(): void {
    this.counts.clear();
    this.total = this.exceeds = 0;
  }

  #meanOf(measure: (value: number) => number): number {
    return (
      this.#ascending().reduce((sum, [bucket, count]) => sum + measure(this.#middle(bucket)) * count, 0) / this.total
    );
  }

  get min(): number | undefined {
    return this.#ascending()[0]?.[0];
  }

  get max(): number {
    return this.total === 0 ? 0 : this.percentile(100);
  }

  get mean(): number {
    return this.#meanOf((value) => value);
  }

  get deviation(): number {
    const { mean } = this;
    return Math.sqrt(this.#meanOf((value) => (value - mean) ** 2));
  }

  percentile(percent: number): number {
    let left = Math.round((percent / 100) * this.total);
    return this.#top(this.#ascending().find(([, count]) => (left -= count) <= 0)?.[0] ?? 0);
  }

  /** At 0, 50, 75, 87.5 and so on until the last bucket is reached, and at 100. */
  get percentiles(): [percent: number, value: number][] {
    const found: [number, number][] = [];
    let [percent, seen, last] = [0, 0, 0];
    for (const [bucket, count] of this.#ascending()) {
      seen += count;
      last = bucket;
      while (percent <= (100 * seen) / this.total) {
        found.push([percent, bucket]);
        percent += (100 - percent) / 2;
        if (seen === this.total) break;
      }
    }
    return [...found, [100, last]];
  }
}
