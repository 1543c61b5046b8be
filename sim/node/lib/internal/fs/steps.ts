// An operation is written once, as a generator of steps. Its three forms are three ways to run those.

import { jobSlot, requests } from '../pool';
import { delayed, resolved, then } from '../promises';
import { nextTick } from '../ticks';
import { hasCode } from './errors';

export type Form = 'sync' | 'callback' | 'promise';
type Resume = (failed: boolean, outcome?: unknown) => void;

export interface Step {
  /** Steps of other kinds may let the program run. */
  kind?: 'request' | 'turns';
  now(): unknown;
  later(resume: Resume, form: Form): void;
}

export type Steps<Result = void> = Generator<Step, Result, unknown>;

/**
 * Checks the program's arguments at once, and gives the steps. Its `length` must count only the arguments that it
 * needs, since the callback is looked for after those.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Operation = (this: Form, ...args: any[]) => Steps<unknown>;

export function runNow<Result>(steps: Steps<Result>): Result {
  let next = steps.next();
  while (!next.done) {
    let outcome;
    try {
      outcome = next.value.now();
    } catch (error) {
      next = steps.throw(error);
      continue;
    }
    next = steps.next(outcome);
  }
  return next.value;
}

export function runLater(steps: Steps<unknown>, form: Form, done: Resume): void {
  let followsRequest = false;
  const resume: Resume = (failed, outcome) => {
    let next;
    try {
      next = failed ? steps.throw(outcome) : steps.next(outcome);
    } catch (error) {
      return done(true, error);
    }
    if (next.done) return done(false, next.value);
    const { kind } = next.value;
    if (followsRequest && kind === 'request') binding('loop').noteContinuation();
    if (kind !== 'turns') followsRequest = kind === 'request';
    next.value.later(resume, form);
  };
  resume(false);
}

export const promiseOf = <Result>(begin: () => Steps<Result>): Promise<Result> =>
  new Promise((resolve, reject) => {
    runLater(begin(), 'promise', (failed, outcome) => (failed ? reject(outcome) : resolve(outcome as Result)));
  });

/** Microtask turns that the promise form spends in handing a result from one layer to the next. */
export const turns = (count: number): Step => ({
  kind: 'turns',
  now() {},
  later(resume, form) {
    if (form !== 'promise' || count === 0) resume(false);
    else then(delayed(resolved(), count - 1), () => resume(false));
  },
});

export function* plusTurns<Result>(steps: Steps<Result>, count: number): Steps<Result> {
  try {
    return yield* steps;
  } finally {
    yield turns(count);
  }
}

/** For a promise form that only wraps the callback form. */
export function* byCallbacks(steps: Steps): Steps {
  yield { now: () => runNow(steps), later: (resume) => runLater(steps, 'callback', resume) };
}

/** One trip through the thread pool. */
export const request = (send: (slot?: number) => unknown): Step => ({
  kind: 'request',
  now: send,
  later(resume, form) {
    const active = { name: form === 'promise' ? 'FSReqPromise' : 'FSReqCallback' };
    requests.add(active);
    const slot = jobSlot((result) => {
      try {
        resume(false, result);
      } finally {
        requests.delete(active);
      }
    });
    send(slot);
  },
});

export const tick: Step = { now() {}, later: (resume) => nextTick(resume, false) };

export const pause = (ms: number): Step => ({
  now: () => binding('run').block(ms),
  later: (resume) => void require<typeof import('../timers')>('../timers').setTimeout(resume, ms, false),
});

export const awaiting = (value: unknown): Step => ({
  now: () => value,
  later(resume) {
    then(
      resolved(value),
      (outcome) => resume(false, outcome),
      (error) => resume(true, error),
    );
  },
});

/** Starts them all at once. The first failure is theirs, though the others go on. */
export function* together<Result>(all: Steps<Result>[]): Steps<Result[]> {
  if (all.length === 0) return [];
  return (yield {
    now: () => all.map(runNow),
    later(resume, form) {
      const results: unknown[] = [];
      let left = all.length;
      const note = (index: number, failed: boolean, outcome: unknown) => {
        if (left <= 0) return;
        results[index] = outcome;
        left = failed ? 0 : left - 1;
        if (left === 0) resume(failed, failed ? outcome : results);
      };
      all.forEach((steps, index) => runLater(steps, form, (failed, outcome) => note(index, failed, outcome)));
    },
  }) as Result[];
}

export function* mapped<From, To>(steps: Steps<From>, convert: (result: From) => To): Steps<To> {
  return convert(yield* steps);
}

/** Gives undefined in place of an error with one of the codes. */
export function* unless<Result>(steps: Steps<Result>, ...codes: string[]): Steps<Result | undefined> {
  try {
    return yield* steps;
  } catch (error) {
    if (!hasCode(error, ...codes)) throw error;
    return undefined;
  }
}
