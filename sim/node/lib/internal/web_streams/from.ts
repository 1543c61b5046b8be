// `ReadableStream.from`, in as many microtask turns as Node takes.

import * as standard from 'web-streams-polyfill';
import { codedError } from '../errors';
import { resolved, then } from '../promises';
import { invalidState, operations, release } from './slots';

type Source = Partial<Iterable<unknown> & AsyncIterable<unknown>>;

function iteratorOf(source: Source): AsyncIterator<unknown> | Iterator<unknown> {
  const [awaited, plain] = [source[Symbol.asyncIterator], source[Symbol.iterator]];
  if (awaited) return awaited.call(source);
  if (!plain) throw codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(source)} must be iterable`);
  const iterator = plain.call(source);
  if (release.fromAwaitsValues) return iterator;
  return (async function* () {
    return yield* { [Symbol.iterator]: () => iterator };
  })();
}

function checked<Result>(result: Result, method: string): Result {
  if (typeof result === 'object' && result !== null) return result;
  throw invalidState(`The promise returned by the iterator.${method}() method must fulfill with an object`);
}

export function streamFrom(source: Source): standard.ReadableStream {
  const iterator = iteratorOf(source);
  const take = (result: IteratorResult<unknown>) =>
    checked(result, 'next').done ? operations.close(stream) : operations.enqueue(stream, result.value);

  async function pull(): Promise<void> {
    if (!release.fromAwaitsValues) return then(resolved(iterator.next() as IteratorResult<unknown>), take);
    const result = checked(await iterator.next(), 'next');
    take(result.done ? result : { value: await result.value });
  }

  async function cancel(reason: unknown): Promise<void> {
    if (release.fromAwaitsValues) return iterator.return && void checked(await iterator.return(reason), 'return');
    if (!iterator.return) return resolved();
    return then(resolved(iterator.return(reason)), (result) => void checked(result, 'return'));
  }

  const stream = operations.create(() => {}, pull, cancel, 0);
  return stream;
}
