import type { AbortSignal } from './internal/abort';
import { clearLine, clearScreenDown, cursorTo, moveCursor } from './internal/readline/cursor';
import { ask, Interface as Base } from './internal/readline/interface';
import { loadBuiltin } from './internal/modules/builtins';
import { defineLazy, ownProxy } from './internal/surface';
import { Interface as PromiseInterface } from './readline/promises';

class Interface extends Base {
  question(query: string, options?: Callback | { signal?: AbortSignal }, answer?: Callback): void {
    if (typeof options === 'function') this[ask](query, options);
    else if (typeof answer === 'function') this[ask](query, answer, options?.signal || undefined);
  }
}
Reflect.set(
  Interface.prototype.question,
  Symbol.for('nodejs.util.promisify.custom'),
  PromiseInterface.prototype.question,
);

const readline = {
  // It may be called without `new`.
  Interface: ownProxy(Interface, { apply: (_, __, args) => new Interface(...args) }),
  clearLine,
  clearScreenDown,
  createInterface: (...args: ConstructorParameters<typeof Interface>) => new Interface(...args),
  cursorTo,
  moveCursor,
};
defineLazy(readline, 'promises', () => loadBuiltin('readline/promises'));

export default readline;
