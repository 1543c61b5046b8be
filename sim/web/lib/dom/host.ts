// What events and the DOM need from the window's loop.
import { call, queueMicrotask, reportException } from '../internal/callbacks';
import { noteStampSeen } from '../internal/clock';
import { timeStamp } from '../internal/page_time';
import { refuse } from '../internal/refuse';
import { describeNext } from '../internal/tracing';
import { domException } from '../internal/web_idl';

export const host = {
  /** Calls the program's code, reports what it throws, and runs microtasks if that empties the stack. */
  call,
  /** An event's `timeStamp`. */
  now: timeStamp,
  noteStampSeen,
  domException,
  queueMicrotask: (job: () => void) => queueMicrotask(job),
  describeNext: (note: string) => describeNext?.(note),
  report: reportException,
  refuse,
  guess: binding('page').guess,
  isHidden: binding('page').isHidden,
  resolveUrl: (text: string, base: string) =>
    require<typeof import('../internal/resources')>('../internal/resources').resolveUrl(text, base),
};
