// Jobs on libuv's thread pool.

import process from '../process';
import { keepContext } from './async_context';
import { Slots } from './slots';
import { callbacks } from './ticks';

const loop = binding('loop');

/** The names, as `process.getActiveResourcesInfo` gives them, of the requests under way. */
export const requests = new Set<{ name: string }>();

let started = false;

function startPool(): void {
  started = true;
  const size = process.env.UV_THREADPOOL_SIZE;
  const inherited = new Map(binding('process').environment()).get('UV_THREADPOOL_SIZE');
  if (size !== undefined) loop.resizePool(parseInt(size, 10) | 0, size !== inherited);
}

const awaitingResults = new Slots<(result: never) => unknown>();
binding('realm').setHooks({ runResult: (slot, result) => void awaitingResults.take(slot)(result as never) });

/** The slot to give a binding that queues a job (sim/node/pool_job.h). `done` gets its result in the poll phase. */
export function jobSlot<Result>(done: (result: Result) => unknown): number {
  if (!started) startPool();
  return awaitingResults.add(keepContext(done));
}

/** Without `ms`, the job takes as long as a file operation. */
export function queueWork(done: () => void, ms?: number): void {
  if (!started) startPool();
  loop.queueWork(callbacks.add(keepContext(done)), ms);
}

/** File operations one after another, each going to the back of the pool's queue. */
export function queueTrips(trips: number, name: string, done: () => void): void {
  const request = { name };
  requests.add(request);
  queueWork(() => {
    try {
      if (trips > 1) queueTrips(trips - 1, name, done);
      else done();
    } finally {
      requests.delete(request);
    }
  });
}
