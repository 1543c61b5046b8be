import { Axis, type Scale } from './axis';
import { Chart } from './chart';
import { byId } from './dom';
import { lanesOf } from './lanes';
import { milliseconds } from './numbers';
import type { Orders } from './orders';
import type { Player, View } from './player';
import { focusOf, never, type Run } from './run';

const dragThreshold = 4;

export class Timeline implements View {
  private readonly canvas = byId<HTMLCanvasElement>('timeline');
  private readonly chart: Chart;

  constructor(
    private readonly player: Player,
    private readonly orders: Orders,
  ) {
    // Jobs overlap in time, while callbacks are too short to be seen on that scale.
    this.chart = new Chart(this.canvas, new Axis(player.run, player.run.jobs.length > 0 ? 'time' : 'steps'));
    byId('by-steps').addEventListener('click', () => this.setScale('steps'));
    byId('by-time').addEventListener('click', () => this.setScale('time'));
    byId('zoom-in').addEventListener('click', () => this.zoom(2));
    byId('zoom-out').addEventListener('click', () => this.zoom(1 / 2));
    byId('zoom-fit').addEventListener('click', () => this.zoom(0));
    this.canvas.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
    this.followPointer();
    new ResizeObserver(() => this.draw()).observe(this.canvas);
  }

  open(run: Run): void {
    this.chart.lanes = lanesOf(run);
    this.chart.axis = new Axis(run, this.chart.axis.scale);
  }

  show(): void {
    this.chart.axis.reveal(this.chart.axis.positionOf(this.player.at));
    this.draw();
  }

  /** About the current step. A factor of 0 shows the whole run. */
  zoom(factor: number): void {
    this.chart.axis.zoom(factor, this.chart.axis.positionOf(this.player.at));
    this.show();
  }

  repaint(): void {
    this.chart.forgetColours();
    this.draw();
  }

  private setScale(scale: Scale): void {
    this.chart.axis = new Axis(this.player.run, scale);
    this.draw();
  }

  private draw(): void {
    const { axis, lanes } = this.chart;
    const { at, step } = this.player;
    const { partsAt } = this.orders;
    const task = focusOf(step);
    const hasRun = task && task.startedAt !== never && task.startedAt <= at;
    this.chart.draw({
      now: axis.positionOf(at),
      cause: hasRun ? { from: axis.positionOf(task.scheduledAt), to: axis.positionOf(task.startedAt) } : undefined,
      parting: partsAt === undefined ? undefined : axis.positionOf(partsAt),
    });
    byId('range').textContent = axis.describe();
    byId('by-steps').ariaPressed = String(axis.scale === 'steps');
    byId('by-time').ariaPressed = String(axis.scale === 'time');
    this.canvas.ariaLabel = `Timeline of ${axis.describe()}. Lanes: ${lanes.map(({ name }) => name).join(', ')}.`;
  }

  private onWheel(event: WheelEvent): void {
    const { chart } = this;
    const pointed = chart.positionAt(event.offsetX);
    if (pointed < chart.axis.from) return; // Over the names, the wheel scrolls the lanes.
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(event.deltaX);
    else chart.axis.zoom(2 ** (-event.deltaY / (event.ctrlKey ? 60 : 240)), pointed);
    this.draw();
  }

  private pan(pixels: number): void {
    const { chart } = this;
    chart.axis.panTo(chart.axis.from + chart.positionAt(pixels) - chart.positionAt(0));
  }

  private followPointer(): void {
    const { canvas, chart } = this;
    let heldAt = 0;
    let isDragging = false;
    canvas.addEventListener('pointerdown', (event) => {
      [heldAt, isDragging] = [event.offsetX, false];
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener('pointermove', ({ offsetX, offsetY, pointerId }) => {
      const span = chart.spanAt(offsetX, offsetY);
      canvas.title = span ? `${span.label}: ${milliseconds(span.time[1] - span.time[0])}` : '';
      if (!canvas.hasPointerCapture(pointerId)) return;
      isDragging ||= Math.abs(offsetX - heldAt) > dragThreshold;
      if (!isDragging) return;
      this.pan(heldAt - offsetX);
      heldAt = offsetX;
      this.draw();
    });
    canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const position = chart.positionAt(offsetX);
      if (isDragging || position < chart.axis.from) return;
      const span = chart.axis.scale === 'time' ? chart.spanAt(offsetX, offsetY) : undefined;
      this.player.goTo(span?.steps[0] ?? chart.axis.stepAt(position));
    });
  }
}
