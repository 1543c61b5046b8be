// What only layout or the user's screen could tell. A page may ask, as long as nothing hangs on the answer.
import { EventTarget } from './event_target';
import { host } from './host';

/** Pages read a size to force a layout, or to scroll to the end. Any other use is refused. */
export const unmeasured = (name: string): number => (binding('realm').isReadingUnseenSize() ? 0 : host.refuse(name));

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
