// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface, for marks and measures.
import { exposeInterface } from '../dom/idl';
import { call } from './callbacks';
import { entryWatchers, find, matching, type PerformanceEntry } from './performance';
import { refuse } from './refuse';
import { queueTask } from './tasks';

/** One task serves all the observers that have entries. */
const due = new Set<() => void>();

function deliverAll(): void {
  const deliveries = [...due];
  due.clear();
  for (const deliver of deliveries) deliver();
}

const listOf = (entries: PerformanceEntry[]) => ({
  [Symbol.toStringTag]: 'PerformanceObserverEntryList',
  getEntries: () => [...entries],
  getEntriesByType: (type: unknown) => entries.filter(matching(type, undefined)),
  getEntriesByName: (name: unknown, type?: unknown) => entries.filter(matching(type, name)),
});

export class PerformanceObserver {
  readonly #callback: Callback;
  readonly #waiting: PerformanceEntry[] = [];
  #types: string[] = [];

  readonly #deliver = () => {
    const entries = this.takeRecords().sort((one, other) => one.startTime - other.startTime);
    if (entries.length > 0) call(this.#callback, this, [listOf(entries), this]);
  };

  readonly #notify = (entry: PerformanceEntry) => {
    if (!this.#types.includes(entry.entryType)) return;
    this.#waiting.push(entry);
    if (due.size === 0) queueTask('domManipulation', deliverAll);
    due.add(this.#deliver);
  };

  constructor(callback: Callback) {
    if (typeof callback !== 'function') {
      throw new TypeError("Failed to construct 'PerformanceObserver': parameter 1 is not of type 'Function'.");
    }
    this.#callback = callback;
  }

  static get supportedEntryTypes(): never {
    return refuse('PerformanceObserver.supportedEntryTypes');
  }

  observe({ entryTypes, type, buffered }: { entryTypes?: string[]; type?: string; buffered?: boolean } = {}): void {
    this.#types = entryTypes ? [...entryTypes] : [...this.#types, `${type}`];
    const other = this.#types.find((each) => each !== 'mark' && each !== 'measure');
    if (other) refuse(`observing ${other} performance entries`);
    entryWatchers.add(this.#notify);
    if (buffered && type) find(type).forEach(this.#notify);
  }

  disconnect(): void {
    entryWatchers.delete(this.#notify);
    this.#types = [];
    this.takeRecords();
  }

  takeRecords(): PerformanceEntry[] {
    return this.#waiting.splice(0);
  }
}
exposeInterface(PerformanceObserver);
