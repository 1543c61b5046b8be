/** One call of addEventListener. */
export interface Registration {
  listener: object;
  capture: boolean;
  once: boolean;
  passive: boolean;
  ignoresStop: boolean;
  removed?: boolean;
  next?: Registration;
  previous?: Registration;
}

/**
 * The listeners of one event type. Node walks its live list, not a copy as the DOM standard does, so whether a listener
 * added during a dispatch is reached depends on the links. A removed entry keeps its own link, for a walk that holds it.
 */
export class ListenerChain {
  /** The first entry. */
  next?: Registration;
  size = 0;
  #last?: Registration;
  /** By `capture`, then by listener. */
  readonly #entries: Map<object, Registration>[] = [];

  find(listener: object, capture: boolean): Registration | undefined {
    return this.#entries[Number(capture)]?.get(listener);
  }

  append(entry: Registration): void {
    (this.#entries[Number(entry.capture)] ??= new Map()).set(entry.listener, entry);
    entry.previous = this.#last;
    this.#last = (this.#last ?? this).next = entry;
    this.size++;
  }

  remove(entry: Registration): void {
    this.#entries[Number(entry.capture)].delete(entry.listener);
    (entry.previous ?? this).next = entry.next;
    if (entry.next) entry.next.previous = entry.previous;
    else this.#last = entry.previous;
    entry.removed = true;
    this.size--;
  }

  listeners(): object[] {
    const all = [];
    for (let entry = this.next; entry; entry = entry.next) all.push(entry.listener);
    return all;
  }
}
