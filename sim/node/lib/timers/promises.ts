import { AbortError, illegalConstructor } from '../internal/errors';
import { clearImmediate, Immediate } from '../internal/immediates';
import { profile } from '../internal/profile';
import { delayed, rejected, then } from '../internal/promises';
import { clearTimeout, startTimeout, type Timeout } from '../internal/timers';
import { validateAbortSignal, validateBoolean, validateNumber, validateObject } from '../internal/validate';

interface Signal {
  aborted: boolean;
  reason: unknown;
}

interface Options {
  signal?: Signal;
  ref: boolean;
}

const abortError = (signal: Signal): Error => new AbortError({ cause: signal.reason });

/** Throws if the signal is aborted already. */
function readOptions(delay: unknown, options: unknown = {}): Options {
  if (delay !== undefined && profile.sleepValidatesDelay) validateNumber(delay, 'delay');
  validateObject(options, 'options');
  const { signal, ref = true } = options as Partial<Options>;
  validateAbortSignal(signal, 'options.signal');
  validateBoolean(ref, 'options.ref');
  if (signal?.aborted) throw abortError(signal);
  return { signal, ref };
}

/** Gives the function that stops listening. */
function onAbort(signal: Signal, listener: () => void): () => void {
  const target = signal as unknown as Record<'addEventListener' | 'removeEventListener', Callback>;
  target.addEventListener('abort', listener);
  return () => void target.removeEventListener('abort', listener);
}

type Start = (resolve: Callback, ref: boolean) => Timeout | Immediate;

function wait(delay: unknown, given: unknown, start: Start, cancel: (handle: unknown) => void): Promise<unknown> {
  let options: Options;
  try {
    options = readOptions(delay, given);
  } catch (error) {
    return rejected(error);
  }
  const { signal, ref } = options;
  if (!signal) return new Promise((resolve) => void start(resolve, ref));
  let stopListening!: () => void;
  const settled = new Promise((resolve, reject) => {
    const handle = start(resolve, ref);
    stopListening = onAbort(signal, () => {
      if (handle._destroyed) return;
      cancel(handle);
      reject(abortError(signal));
    });
  });
  // With a signal, Node's promise settles five turns later, and stops listening on the second.
  const relayed = delayed(settled, 1);
  then(relayed, stopListening, stopListening);
  return delayed(relayed, 4);
}

const setTimeout = (delay?: unknown, value?: unknown, options?: unknown): Promise<unknown> =>
  wait(delay, options, (resolve, ref) => startTimeout(resolve, delay, [value], false, ref), clearTimeout);

const setImmediate = (value?: unknown, options?: unknown): Promise<unknown> =>
  wait(undefined, options, (resolve, ref) => new Immediate(resolve, [value])[ref ? 'ref' : 'unref'](), clearImmediate);

async function* setInterval(delay?: unknown, value?: unknown, options?: unknown): AsyncGenerator<unknown> {
  const { signal, ref } = readOptions(delay, options);
  let roundsOwed = 0;
  let wake: ((outcome?: Promise<never>) => void) | undefined;
  const wakeWith = (outcome?: () => Promise<never>): void => {
    wake?.(outcome?.());
    wake = undefined;
  };
  const onRound = (): void => {
    roundsOwed++;
    wakeWith();
  };
  const interval = startTimeout(onRound, delay, undefined, true, ref);
  const stopListening =
    signal &&
    onAbort(signal, () => {
      interval.close();
      wakeWith(() => rejected(abortError(signal)));
    });
  try {
    // Rounds that a slow consumer has missed are still delivered, even after an abort.
    do {
      if (roundsOwed === 0) await new Promise<void>((resolve) => (wake = resolve));
      while (roundsOwed > 0) {
        yield value;
        roundsOwed--;
      }
    } while (!signal?.aborted);
    throw abortError(signal);
  } finally {
    interval.close();
    stopListening?.();
  }
}

class Scheduler {
  constructor() {
    throw illegalConstructor();
  }

  yield(): Promise<unknown> {
    return setImmediate();
  }

  wait(delay: unknown, options?: unknown): Promise<unknown> {
    return setTimeout(delay, undefined, options);
  }
}

export default { setTimeout, setImmediate, setInterval, scheduler: Object.create(Scheduler.prototype) as Scheduler };
