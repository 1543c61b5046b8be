import { clamp, countWhile, grouped } from './numbers';
import type { Run } from './run';

export type Scale = 'steps' | 'time';

/** The part of a run that the timeline shows, in steps or in milliseconds. */
export class Axis {
  from = 0;
  length: number;
  readonly whole: number;
  /** For each step, the latest time so far: loops have clocks of their own, and jobs are reported late. */
  private readonly reached: number[];

  constructor(
    private readonly run: Run,
    readonly scale: Scale,
  ) {
    let latest = 0;
    this.reached = run.steps.map(({ ms }) => (latest = Math.max(latest, ms)));
    this.whole = this.length = scale === 'steps' ? run.steps.length : Math.max(latest * 1.01, 0.001);
  }

  positionOf(at: number): number {
    return this.scale === 'steps' ? at + 0.5 : this.run.steps[at].ms;
  }

  stepAt(position: number): number {
    return this.scale === 'steps' ? Math.floor(position) : countWhile(this.reached, (ms) => ms <= position) - 1;
  }

  panTo(from: number): void {
    this.from = clamp(from, 0, this.whole - this.length);
  }

  /** `fixed` stays where it is on the screen. */
  zoom(factor: number, fixed: number): void {
    const length = clamp(this.length / factor, Math.min(this.whole, this.scale === 'steps' ? 4 : 0.001), this.whole);
    const share = (fixed - this.from) / this.length;
    this.length = length;
    this.panTo(fixed - share * length);
  }

  reveal(position: number): void {
    if (position < this.from || position > this.from + this.length) this.panTo(position - this.length / 2);
  }

  /** About that many round values. */
  ticks(count: number): { position: number; label: string }[] {
    const rough = Math.max(this.length / count, this.scale === 'steps' ? 1 : 0);
    const power = 10 ** Math.floor(Math.log10(rough));
    const gap = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
    const first = Math.max(Math.ceil(this.from / gap), this.scale === 'steps' ? 1 : 0);
    return Array.from({ length: Math.floor((this.from + this.length) / gap) - first + 1 }, (_, index) => {
      const value = (first + index) * gap;
      if (this.scale === 'time') return { position: value, label: `${grouped(value)} ms` };
      return { position: value - 0.5, label: grouped(value) };
    });
  }

  describe(): string {
    const [from, to] = [this.from, this.from + this.length];
    if (this.scale === 'steps') return `steps ${grouped(Math.floor(from) + 1)} to ${grouped(Math.ceil(to - 1e-6))}`;
    return `${grouped(Number(from.toFixed(3)))} to ${grouped(Number(to.toFixed(3)))} ms`;
  }
}
