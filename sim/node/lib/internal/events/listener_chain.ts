/** One call of addEventListener. */
export interface Registration {
  listener: object;
  capture: boolean;
  once: boolean;
  passive: boolean;
  ignoresStop: boolean;
  removed?: boolean;
  next?: Registration;
}

/**
 * The listeners of one event type. Node walks its live list, not a copy as the DOM standard does, so whether a listener
 * added during a dispatch is reached depends on the links. A removed entry keeps its own link, for a walk that holds it.
 */
export class ListenerChain {
  /** The first entry. */
  next?: Registration;
  size = 0;

  find(listener: object, capture: boolean): Registration | undefined {
    let entry = this.next;
    while (entry && (entry.listener !== listener || entry.capture !== capture)) entry = entry.next;
    return entry;
  }

  append(entry: Registration): void {
    this.#before(undefined).next = entry;
    this.size++;
  }

  remove(entry: Registration): void {
    this.#before(entry).next = entry.next;
    entry.removed = true;
    this.size--;
  }

  listeners(): object[] {
    const all = [];
    for (let entry = this.next; entry; entry = entry.next) all.push(entry.listener);
    return all;
  }

  #before(entry: Registration | undefined): { next?: Registration } {
    let link = this as { next?: Registration };
    while (link.next && link.next !== entry) link = link.next;
    return link;
  }
}
