// What events need from the window's loop.
import { call } from '../internal/callbacks';
import { timeStamp } from '../internal/page_time';
import { domException } from '../internal/web_idl';

export const host = {
  /** Calls the program's code, reports what it throws, and runs microtasks if that empties the stack. */
  call,
  /** An event's `timeStamp`. */
  now: timeStamp,
  domException,
};
