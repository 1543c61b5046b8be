import { load } from './load';
import { clamp } from './numbers';
import { report } from './report';
import { isInternal, type Run, type Step } from './run';

const stepsPerSecond = 0.8;

export interface View {
  /** Called when the order changes, before `show`. */
  open?(run: Run): void;
  show?(): void;
}

/** Which step of which order is on show. */
export class Player {
  order = report.firstOrder;
  at = 0;
  speed = 1;
  /** Whether stepping stops at the runtime's own ticks and microtasks. */
  showsInternals = false;
  private readonly runs: Run[] = [];
  private readonly views: View[] = [];
  private animation?: number;

  get run(): Run {
    return this.runOf(this.order);
  }

  get step(): Step {
    return this.run.steps[this.at];
  }

  get isPlaying(): boolean {
    return this.animation !== undefined;
  }

  runOf(order: number): Run {
    return (this.runs[order] ??= load(report.orders[order]));
  }

  attach(...views: View[]): void {
    this.views.push(...views);
  }

  open(order: number, at: number): void {
    this.order = order;
    for (const view of this.views) view.open?.(this.run);
    this.goTo(at);
  }

  goTo(at: number): void {
    if (this.animation !== undefined) cancelAnimationFrame(this.animation);
    this.animation = undefined;
    this.show(at);
  }

  /** To the nearest step in that direction that passes the test. */
  move(direction: 1 | -1, test?: (step: Step) => boolean): void {
    this.goTo(this.nearest(this.at, direction, test));
  }

  togglePlay(): void {
    if (this.isPlaying) return this.goTo(this.at);
    let owed = 0;
    let before: number | undefined;
    const advance = (now: number) => {
      // A tab that was hidden goes on from where it was.
      owed += (Math.min(now - (before ?? now), 250) / 1000) * stepsPerSecond * this.speed;
      before = now;
      let at = this.at;
      for (; owed >= 1; owed--) at = this.nearest(at, 1);
      if (at === this.run.lastStep) return this.goTo(at);
      this.animation = requestAnimationFrame(advance);
      if (at !== this.at) this.show(at);
    };
    this.animation = requestAnimationFrame(advance);
    this.show(this.at === this.run.lastStep ? 0 : this.nearest(this.at, 1));
  }

  private nearest(from: number, direction: 1 | -1, test: (step: Step) => boolean = () => true): number {
    return this.run.seek(from, direction, (step) => test(step) && (this.showsInternals || !isInternal(step)));
  }

  private show(at: number): void {
    this.at = clamp(at, 0, this.run.lastStep);
    for (const view of this.views) view.show?.();
  }
}
