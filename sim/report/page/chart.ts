// Paints lanes on a canvas. The work is bounded by its width, not by the number of spans.
import type { Axis } from './axis';
import { element } from './dom';
import type { Lane, Span } from './lanes';
import { countWhile } from './numbers';

const namesWidth = 86;
const rulerHeight = 18;
const laneHeight = 19;
const thinnest = 2;

export interface Marks {
  now: number;
  /** Where the running callback was scheduled, and where it started. */
  cause?: { from: number; to: number };
  parting?: number;
}

export class Chart {
  lanes: Lane[] = [];
  private readonly pen: CanvasRenderingContext2D;
  private readonly colours = new Map<string, string>();
  private width = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    public axis: Axis,
  ) {
    this.pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  forgetColours(): void {
    this.colours.clear();
  }

  positionAt(x: number): number {
    return this.axis.from + ((x - namesWidth) / (this.width - namesWidth)) * this.axis.length;
  }

  spanAt(x: number, y: number): Span | undefined {
    const { spans = [] } = this.lanes[Math.floor((y - rulerHeight) / laneHeight)] ?? {};
    const span = spans[countWhile(spans, (each) => this.edges(each)[0] <= x + 1) - 1];
    return span && x <= this.edges(span)[1] + 1 ? span : undefined;
  }

  draw({ now, cause, parting }: Marks): void {
    const { canvas, pen } = this;
    const height = rulerHeight + this.lanes.length * laneHeight + 3;
    canvas.style.height = `${height}px`;
    this.width = canvas.clientWidth;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = '11px system-ui, sans-serif';
    pen.textBaseline = 'middle';
    this.lanes.forEach(({ name }, index) => this.write(name, 10, rulerHeight + (index + 0.5) * laneHeight, 'quiet'));
    pen.rect(namesWidth - 1, 0, this.width, height);
    pen.clip();
    for (const { position, label } of this.axis.ticks((this.width - namesWidth) / 90)) {
      this.box(this.xOf(position), 4, 1, height, 'line');
      this.write(label, this.xOf(position) + 4, 10, 'quiet');
    }
    this.lanes.forEach((lane, index) => this.drawLane(lane, rulerHeight + index * laneHeight));
    if (parting !== undefined) this.drawParting(this.xOf(parting), height);
    if (cause) this.drawCause(this.xOf(cause.from), this.xOf(cause.to));
    this.box(this.xOf(now) - 1, 0, 2, height, 'text');
  }

  private xOf(position: number): number {
    return namesWidth + ((position - this.axis.from) / this.axis.length) * (this.width - namesWidth);
  }

  private edges(span: Span): [number, number] {
    const [from, to] = span[this.axis.scale];
    return [this.xOf(from), Math.max(this.xOf(to) - 1, this.xOf(from) + thinnest)];
  }

  private drawLane({ spans }: Lane, top: number): void {
    const firstFrom = (x: number) => countWhile(spans, (span) => this.edges(span)[0] < x);
    for (let index = Math.max(0, firstFrom(namesWidth) - 1); index < spans.length;) {
      const [left, right] = this.edges(spans[index]);
      if (left > this.width) return;
      this.drawSpan(spans[index], Math.max(left, namesWidth - 1), Math.min(right, this.width), top);
      // Of the spans that begin in this pixel, only the last can reach beyond it.
      index = Math.max(index + 1, firstFrom(left + 1) - 1);
    }
  }

  private drawSpan({ tone, label, shortLabel, isFaint }: Span, left: number, right: number, top: number): void {
    const { pen } = this;
    if (right <= left) return;
    pen.globalAlpha = isFaint ? 0.14 : 1;
    this.box(left, top + 2, right - left, laneHeight - 3, tone);
    pen.globalAlpha = 1;
    const room = right - left - 6;
    if (room < 20) return;
    let text = shortLabel && pen.measureText(label).width > room ? shortLabel : label.slice(0, 200);
    const { width } = pen.measureText(text);
    if (width > room && (isFaint || room < 34)) return;
    if (width > room) text = `${text.slice(0, Math.floor((text.length * (room - 12)) / width))}…`;
    pen.fillStyle = this.colour(isFaint ? tone : 'panel');
    pen.fillText(text, left + 3, top + laneHeight / 2 + 1, room);
  }

  private drawParting(x: number, height: number): void {
    for (let y = 0; y < height; y += 6) this.box(x - 1, y, 2, 3, 'accent');
    const label = 'orders part';
    const width = this.pen.measureText(label).width + 8;
    const left = Math.min(x, this.width - width);
    this.box(left, 1, width, rulerHeight - 3, 'accent');
    this.write(label, left + 4, 9, 'panel');
  }

  private drawCause(from: number, to: number): void {
    const { pen } = this;
    const y = rulerHeight + 2;
    const [left, right] = [Math.max(from, 0), Math.min(to, this.width + 20)];
    if (right - left < 6) return;
    pen.strokeStyle = pen.fillStyle = this.colour('text');
    pen.beginPath();
    pen.moveTo(left, y);
    pen.bezierCurveTo(left, -3, right, -3, right, y - 4);
    pen.stroke();
    pen.fill(new Path2D(`M${right - 4} ${y - 7}h8l-4 7z`));
  }

  private box(x: number, y: number, width: number, height: number, colour: string): void {
    this.pen.fillStyle = this.colour(colour);
    this.pen.fillRect(x, y, width, height);
  }

  private write(text: string, x: number, y: number, colour: string): void {
    this.pen.fillStyle = this.colour(colour);
    this.pen.fillText(text, x, y);
  }

  /** Takes the name of a variable in colours.css, or of a class there that sets a tone. */
  private colour(name: string): string {
    let colour = this.colours.get(name);
    if (colour) return colour;
    const probe = document.body.appendChild(element('span', name));
    probe.style.color = `var(--${name}, var(--tone))`;
    this.colours.set(name, (colour = getComputedStyle(probe).color));
    probe.remove();
    return colour;
  }
}
