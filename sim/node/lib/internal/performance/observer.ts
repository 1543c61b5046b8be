// PerformanceObserver. One immediate delivers to all observers with news (Node's lib/internal/perf/observe.js).
import timers from '../../timers';
import { illegalConstructor, invalidArgType, invalidArgValue, missingArgs } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateFunction, validateObject } from '../validate';
import { customInspect, domException, exposeInterface, type InspectOptions, inspectInside } from '../web_class';
import { internal, type PerformanceEntry, select, selectByName, selectByType, wholeTimeline } from './entries';

const { setImmediate } = timers;

const modelledTypes = ['function', 'mark', 'measure'];
const supportedTypes = Object.freeze([...modelledTypes, 'dns', 'gc', 'http', 'http2', 'net', 'resource'].sort());

function isObservable(type: unknown): type is string {
  if (!supportedTypes.includes(type as string)) return false;
  return modelledTypes.includes(type as string) || refuse(`PerformanceObserver for '${type}' entries`);
}

export class PerformanceObserverEntryList {
  readonly #entries: PerformanceEntry[];

  constructor(key: symbol, entries: PerformanceEntry[]) {
    if (key !== internal) throw illegalConstructor();
    this.#entries = select(entries);
  }

  getEntries(): PerformanceEntry[] {
    return [...this.#entries];
  }

  getEntriesByType(...args: unknown[]): PerformanceEntry[] {
    return selectByType(this.#entries, args);
  }

  getEntriesByName(...args: unknown[]): PerformanceEntry[] {
    return selectByName(this.#entries, args);
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    return depth < 0 ? this : `PerformanceObserverEntryList ${inspectInside(this.#entries, options)}`;
  }
}
exposeInterface(PerformanceObserverEntryList);

interface Subscription {
  types: Set<string>;
  records: PerformanceEntry[];
  deliver(): void;
}

const connected = new Set<Subscription>();
const withNews = new Set<Subscription>();
let isDeliveryQueued = false;

function queue(subscription: Subscription, entries: PerformanceEntry[]): void {
  for (const entry of entries) subscription.records.push(entry);
  withNews.add(subscription);
  if (isDeliveryQueued) return;
  isDeliveryQueued = true;
  setImmediate(() => {
    const due = [...withNews];
    withNews.clear();
    isDeliveryQueued = false;
    for (const { deliver } of due) deliver();
  });
}

export function announce(entry: PerformanceEntry): void {
  for (const subscription of connected) {
    if (subscription.types.has(entry.entryType)) queue(subscription, [entry]);
  }
}

export class PerformanceObserver {
  readonly #subscription: Subscription;
  /** Whether it was given `type` or `entryTypes`. It must keep to that until it disconnects. */
  #style?: 'single observation' | 'multiple observations';

  constructor(callback: unknown) {
    if (!profile.hasPerformanceTimeline) refuse('PerformanceObserver of Node 10');
    validateFunction(callback, 'callback');
    const deliver = () => callback.call(this, new PerformanceObserverEntryList(internal, this.takeRecords()), this);
    this.#subscription = { types: new Set(), records: [], deliver };
  }

  static get supportedEntryTypes(): readonly string[] {
    return supportedTypes;
  }

  observe(options: unknown = {}): void {
    validateObject(options, 'options');
    const { entryTypes, type, buffered } = options;
    if (entryTypes === undefined && type === undefined) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes && type) {
      throw invalidArgValue(
        'options.entryTypes',
        entryTypes,
        'options.entryTypes can not set with options.type together',
      );
    }
    const style = type === undefined ? 'multiple observations' : 'single observation';
    if ((this.#style ??= style) !== style) {
      throw domException(`PerformanceObserver can not change to ${style}`, 'InvalidModificationError');
    }

    const subscription = this.#subscription;
    if (type === undefined) {
      if (!Array.isArray(entryTypes)) throw invalidArgType('options.entryTypes', 'string[]', entryTypes);
      subscription.types = new Set(entryTypes.filter(isObservable));
      if (subscription.types.size === 0) return this.disconnect();
    } else {
      if (!isObservable(type)) return;
      subscription.types.add(type);
      if (buffered) queue(subscription, select(wholeTimeline(), undefined, type));
    }
    connected.add(subscription);
  }

  disconnect(): void {
    connected.delete(this.#subscription);
    withNews.delete(this.#subscription);
    Object.assign(this.#subscription, { types: new Set(), records: [] });
    this.#style = undefined;
  }

  takeRecords(): PerformanceEntry[] {
    return this.#subscription.records.splice(0);
  }

  [customInspect](depth: number, options: InspectOptions): unknown {
    if (depth < 0) return this;
    const state = {
      connected: connected.has(this.#subscription),
      pending: withNews.has(this.#subscription),
      entryTypes: [...this.#subscription.types],
      buffer: this.#subscription.records,
    };
    return `PerformanceObserver ${inspectInside(state, options)}`;
  }
}
exposeInterface(PerformanceObserver);
