// https://w3c.github.io/hr-time and https://w3c.github.io/user-timing
import { EventTarget } from '../dom/event_target';
import { exposeInterface, failed, isObject } from '../dom/idl';
import { internal, requireInternal } from './checks';
import { now, timeOrigin } from './page_time';
import { refuse } from './refuse';
import { conform } from './surface';
import { domException } from './web_idl';

interface Fields {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
}

interface MeasureOptions {
  start?: unknown;
  end?: unknown;
  duration?: number;
  detail?: unknown;
}

const copyOf = (detail: unknown = null) =>
  isObject(detail)
    ? require<typeof import('./structured_clone')>('./structured_clone').structuredClone(detail)
    : detail;

export class PerformanceEntry {
  readonly #fields: Fields;

  constructor(key: unknown, fields: Fields) {
    requireInternal(key, new.target.name);
    this.#fields = fields;
  }

  get name(): string {
    return this.#fields.name;
  }

  get entryType(): string {
    return this.#fields.entryType;
  }

  get startTime(): number {
    return this.#fields.startTime;
  }

  get duration(): number {
    return this.#fields.duration;
  }

  toJSON(): Fields {
    return { ...this.#fields };
  }
}

export class PerformanceMark extends PerformanceEntry {
  readonly detail: unknown;

  constructor(name: unknown, options: { startTime?: unknown; detail?: unknown } | null = null) {
    super(internal, {
      name: `${name}`,
      entryType: 'mark',
      startTime: Number(options?.startTime ?? now()),
      duration: 0,
    });
    this.detail = copyOf(options?.detail);
  }
}

export class PerformanceMeasure extends PerformanceEntry {
  detail: unknown;
}

const entries = new Set<PerformanceEntry>();
const byName = new Map<string, PerformanceEntry[]>();
const lastMarks = new Map<string, PerformanceEntry>();
export const entryWatchers = new Set<(entry: PerformanceEntry) => void>();

function timeOf(mark: unknown): number {
  const found = typeof mark === 'number' ? mark : lastMarks.get(`${mark}`)?.startTime;
  if (found !== undefined) return found;
  if (/^(navigationStart|fetchStart|dom|load|re(quest|sponse))\w*$/.test(`${mark}`)) refuse(`the time of ${mark}`);
  throw domException(`${failed('measure', 'Performance')}The mark '${mark}' does not exist.`, 'SyntaxError');
}

export const matching = (type: unknown, name: unknown) => (entry: PerformanceEntry) =>
  (type === undefined || entry.entryType === `${type}`) && (name === undefined || entry.name === `${name}`);

const select = (type: unknown, name: unknown) =>
  (name === undefined ? [...entries] : (byName.get(`${name}`) ?? [])).filter(matching(type, undefined));

export function find(type: unknown, name?: unknown): PerformanceEntry[] {
  if (type !== 'mark' && type !== 'measure' && (type !== undefined || name === undefined)) {
    refuse(`a list of ${type ?? 'all'} performance entries`);
  }
  return select(type, name).sort((one, other) => one.startTime - other.startTime);
}

function add<Entry extends PerformanceEntry>(entry: Entry): Entry {
  entries.add(entry);
  if (!byName.get(entry.name)?.push(entry)) byName.set(entry.name, [entry]);
  if (entry.entryType === 'mark') lastMarks.set(entry.name, entry);
  for (const notify of entryWatchers) notify(entry);
  return entry;
}

function clear(type: string, name: unknown): void {
  const names = new Set<string>();
  for (const entry of select(type, name)) {
    entries.delete(entry);
    names.add(entry.name);
  }
  for (const each of names) {
    const left = select(undefined, each).filter((entry) => entries.has(entry));
    if (left.length > 0) byName.set(each, left);
    else byName.delete(each);
    if (type === 'mark') lastMarks.delete(each);
  }
}

export class Performance extends EventTarget {
  constructor(key?: unknown) {
    super();
    requireInternal(key, 'Performance');
  }

  get timeOrigin(): number {
    return timeOrigin();
  }

  now(): number {
    return now();
  }

  mark(...args: ConstructorParameters<typeof PerformanceMark>): PerformanceMark {
    return add(new PerformanceMark(...args));
  }

  measure(name: unknown, startOrOptions?: unknown, endMark?: unknown): PerformanceMeasure {
    const options: MeasureOptions = isObject(startOrOptions) ? startOrOptions : { start: startOrOptions ?? undefined };
    const { start, end = endMark, duration } = options;
    const from = start === undefined ? undefined : timeOf(start);
    const to = end !== undefined ? timeOf(end) : from !== undefined && duration !== undefined ? from + duration : now();
    const startTime = from ?? (duration === undefined ? 0 : to - duration);
    const fields = { name: `${name}`, entryType: 'measure', startTime, duration: to - startTime };
    return add(Object.assign(new PerformanceMeasure(internal, fields), { detail: copyOf(options.detail) }));
  }

  getEntriesByType(type: unknown): PerformanceEntry[] {
    return find(`${type}`);
  }

  getEntriesByName(name: unknown, type?: unknown): PerformanceEntry[] {
    return find(type, `${name}`);
  }

  clearMarks(name?: unknown): void {
    clear('mark', name);
  }

  clearMeasures(name?: unknown): void {
    clear('measure', name);
  }
}
for (const type of [Performance, PerformanceEntry, PerformanceMark, PerformanceMeasure]) exposeInterface(type);
conform(Performance.prototype, 'performance');

export const performance = new Performance(internal);
