// What only layout or the user's screen could tell. A page may ask, as long as nothing hangs on the answer.
import { EventTarget } from './event_target';
import { host } from './host';

/**
 * Pages read a size to force a layout, or to scroll by it. Any other use of this value is refused: arithmetic at once,
 * and a test of its truth or type by a second run, in which it is 0.
 */
export function unmeasured(name: string): unknown {
  if (host.guess(`the output depends on ${name}, and layout is not modelled`, 2)) return 0;
  const refuse = () => host.refuse(`the value of ${name}`);
  return new Proxy({}, { get: refuse, ownKeys: refuse, getPrototypeOf: refuse });
}

/** The screen never changes, so no listener is called. */
class MediaQueryList extends EventTarget {
  readonly #query: string;
  onchange = null;

  constructor(query: string) {
    super();
    this.#query = query;
  }

  get matches(): boolean {
    return host.guess(`the output depends on matchMedia('${this.#query}'), and no screen is modelled`, 2) > 0;
  }

  get media(): never {
    return host.refuse('MediaQueryList.media');
  }

  addListener(): void {}

  removeListener(): void {}
}

export const matchMedia = (query: unknown): object => new MediaQueryList(`${query}`);
