// What happens to an exception that nothing caught.

import process from '../process';
import { codedError, invalidArgType } from './errors';
import { beginExit, exitCode, state } from './exit';
import { setImmediate } from './immediates';
import { profile } from './profile';

type Origin = 'uncaughtException' | 'unhandledRejection';

const native = binding('process');
const handlerFailed = 7;

let capture: Callback | null = null;

export const hasCaptureCallback = (): boolean => capture !== null;

export function setCaptureCallback(callback: unknown): void {
  if (callback !== null && typeof callback !== 'function')
    throw invalidArgType('fn', 'of type function or null', callback);
  if (callback !== null && capture !== null) {
    throw codedError(
      Error,
      'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET',
      '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active',
    );
  }
  capture = callback as Callback | null;
}

let reportToParent: ((error: unknown) => void) | undefined;

/** For a worker thread. */
export const reportFatalErrorsBy = (report: typeof reportToParent): void => void (reportToParent = report);

function die(error: unknown, code: number, thrownAt?: Place): never {
  if (reportToParent) {
    reportToParent(error);
    return native.exit(code === handlerFailed ? 1 : code);
  }
  native.print(2, require<typeof import('./error_report')>('./error_report').errorReport(error, thrownAt));
  return native.exit(code);
}

function offerToHandlers(error: unknown, origin: Origin): boolean {
  if (profile.hasUncaughtExceptionMonitor) process.emit('uncaughtExceptionMonitor', error, origin);
  if (capture === null) return process.emit('uncaughtException', error, origin);
  capture(error);
  return true;
}

/** Returns only if a handler took the error. */
export function handleUncaught(error: unknown, origin: Origin, thrownAt?: Place): void {
  let handled = false;
  try {
    handled = offerToHandlers(error, origin);
  } catch (second) {
    die(second, handlerFailed);
  }
  if (handled) {
    // Keeps the loop turning, so that a checkpoint reaches whatever the throw has stranded.
    setImmediate(() => {});
    return;
  }
  if (!state.exiting) state.code = 1;
  try {
    beginExit();
  } catch {
    // The first error is the one to report.
  }
  die(error, state.code === undefined ? 1 : exitCode(), thrownAt);
}
