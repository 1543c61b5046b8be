// The entries of the performance timeline.
import { codedError, illegalConstructor, invalidArgValue } from '../errors';
import { validateNumber, validateObject } from '../validate';
import {
  customInspect,
  exposeInterface,
  type InspectOptions,
  inspectInside,
  pick,
  requireArguments,
} from '../web_class';
import { elapsedMs } from '../clock';

/** Lets the library construct what programs may not. */
export const internal = Symbol('internal');

interface Fields {
  name: string;
  entryType: string;
  startTime: number;
  duration: number;
  detail: unknown;
}

let detailOf: (entry: PerformanceEntry) => unknown;

export class PerformanceEntry {
  readonly #fields: Fields;

  constructor(key: symbol, fields: Fields) {
    if (key !== internal) throw illegalConstructor();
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
    return pick(this.#fields, ['name', 'entryType', 'startTime', 'duration', 'detail']);
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this : `${this.constructor.name} ${inspectInside(this.toJSON(), options)}`;
  }

  static {
    detailOf = (entry) => entry.#fields.detail;
  }
}

/** Names of moments in Node's own start-up, which a mark cannot take. */
export const isMilestone = (name: string): boolean =>
  ['nodeStart', 'v8Start', 'environment', 'loopStart', 'loopExit', 'bootstrapComplete'].includes(name);

export function checkedMarkName(given: unknown): string {
  const name = `${given}`;
  if (isMilestone(name)) throw invalidArgValue('name', name);
  return name;
}

export function checkedTimestamp(time: number): number {
  if (time < 0) throw codedError(TypeError, 'ERR_PERFORMANCE_INVALID_TIMESTAMP', `${time} is not a valid timestamp`);
  return time;
}

export function copyOfDetail(detail: unknown): unknown {
  if (detail === undefined || detail === null) return null;
  return require<typeof import('../structured_clone')>('../structured_clone').structuredClone(detail);
}

/** The latest mark of each name, even one that was only constructed. */
export const markTimes = new Map<string, number>();

export class PerformanceMark extends PerformanceEntry {
  constructor(...args: unknown[]) {
    requireArguments(args, 'name');
    const name = checkedMarkName(args[0]);
    const options = args[1] ?? {};
    validateObject(options, 'options');
    const startTime = options.startTime ?? elapsedMs();
    validateNumber(startTime, 'startTime');
    markTimes.set(name, checkedTimestamp(startTime));
    super(internal, { name, entryType: 'mark', startTime, duration: 0, detail: copyOfDetail(options.detail) });
  }
}

export class PerformanceMeasure extends PerformanceEntry {}

/** A call to a function from `timerify`. */
export class PerformanceNodeEntry extends PerformanceEntry {}

for (const { prototype } of [PerformanceMark, PerformanceMeasure, PerformanceNodeEntry]) {
  Object.defineProperty(prototype, 'detail', {
    get(this: PerformanceEntry) {
      return detailOf(this);
    },
    configurable: true,
  });
}
for (const type of [PerformanceEntry, PerformanceMark, PerformanceMeasure]) exposeInterface(type);

/** Those with the given name and type, where given, earliest first. */
export function select(entries: PerformanceEntry[], name?: string, type?: string): PerformanceEntry[] {
  return entries
    .filter((entry) => (name ?? entry.name) === entry.name && (type ?? entry.entryType) === entry.entryType)
    .sort((first, second) => first.startTime - second.startTime);
}

export function selectByName(entries: PerformanceEntry[], args: unknown[]): PerformanceEntry[] {
  requireArguments(args, 'name');
  return select(entries, `${args[0]}`, args[1] === undefined ? undefined : `${args[1]}`);
}

export function selectByType(entries: PerformanceEntry[], args: unknown[]): PerformanceEntry[] {
  requireArguments(args, 'type');
  return select(entries, undefined, `${args[0]}`);
}

/** What `performance.getEntries` lists until it is cleared. */
export const timeline = { mark: [] as PerformanceEntry[], measure: [] as PerformanceEntry[] };

export const wholeTimeline = (): PerformanceEntry[] => timeline.mark.concat(timeline.measure);
