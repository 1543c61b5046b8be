// How the process ends, and with what code.

import { profile } from './profile';
import { validateInteger } from './validate';

const native = binding('process');
const unsettledAwait = 13;

export const state = {
  exiting: false,
  code: undefined as unknown,
  /** The entry is an ES module that has not finished evaluating. */
  entryIsPending: false,
};

const emit = (event: string, code: unknown) =>
  require<typeof import('../process')>('../process').default.emit(event, code);

export const exitCode = (): number => (state.code as number) | 0;

export function setExitCode(code: unknown): void {
  if (!profile.exitCodeIsValidated || code === undefined || code === null) {
    state.code = profile.exitCodeIsANumber ? undefined : code;
    return;
  }
  const number = typeof code === 'string' && code !== '' && !Number.isNaN(+code) ? +code : code;
  validateInteger(number, 'code');
  state.code = profile.exitCodeIsANumber ? number | 0 : code;
}

export function emitBeforeExit(): void {
  emit('beforeExit', exitCode());
}

/** The loop has run dry. */
export function emitExit(): void {
  if (state.entryIsPending && profile.exitSeesUnsettledAwait && !state.code) {
    native.print(2, 'Warning: Detected unsettled top-level await\n');
    state.code = unsettledAwait;
  }
  const code = exitCode();
  if (state.entryIsPending) state.code ??= unsettledAwait;
  state.exiting = true;
  emit('exit', code);
}

/** Emits `exit`, unless the process is on its way out already. */
export function beginExit(): void {
  if (state.exiting) return;
  state.exiting = true;
  emit('exit', state.code || 0);
}

export function exit(...args: [code?: unknown]): never {
  const [code] = args;
  if (profile.exitCodeIsValidated ? args.length > 0 : code || code === 0) setExitCode(code);
  beginExit();
  return native.exit(exitCode());
}
