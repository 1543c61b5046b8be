// What only layout or the user's screen could tell. A page may ask, as long as nothing hangs on the answer.
import { shared, thisWindow } from '../internal/agent';
import { EventTarget } from './event_target';
import { host } from './host';
import { exposeInterface, failed, requireArguments } from './idl';

/** Pages read a size to force a layout, or to scroll to the end. Any other use is refused. */
export const unmeasured = (name: string): number => (binding('realm').isReadingUnseenSize() ? 0 : host.refuse(name));

const certain = new Map(Object.entries({ '': true, all: true, screen: true, print: false }));
const mostQueries = 8;

/** In the order of first use. Each has one bit of a single guess, so that every mix of answers is tried. */
const asked = shared('media queries', () => ({ question: '', queries: [] as string[] }));

function guessMatch(query: string): boolean {
  asked.question ||= `the output depends on matchMedia('${query}') or a later query, and no screen is modelled`;
  const key = `${thisWindow.number} ${query}`;
  if (!asked.queries.includes(key) && asked.queries.push(key) > mostQueries)
    host.refuse(`matchMedia with more than ${mostQueries} queries`);
  const bit = 1 << asked.queries.indexOf(key);
  const answers = host.guess(asked.question, 1);
  if (answers < bit) binding('page').doubt(asked.question, answers | bit);
  return (answers & bit) !== 0;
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
    return certain.get(this.#query) ?? guessMatch(this.#query);
  }

  get media(): never {
    return host.refuse('MediaQueryList.media');
  }

  addListener(): void {}

  removeListener(): void {}
}
exposeInterface(MediaQueryList);

export function matchMedia(query: unknown): object {
  requireArguments(arguments.length, 1, failed('matchMedia', 'Window'));
  return new MediaQueryList(`${query}`);
}
