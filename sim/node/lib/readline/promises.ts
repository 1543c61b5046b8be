import type { AbortSignal } from '../internal/abort';
import { ask, Interface as Base } from '../internal/readline/interface';

export class Interface extends Base {
  question(query: string, options?: { signal?: AbortSignal }): Promise<string> {
    return new Promise((resolve, reject) => this[ask](query, resolve, options?.signal || undefined, reject));
  }
}

export default {
  Interface,
  createInterface: (...args: ConstructorParameters<typeof Interface>) => new Interface(...args),
};
