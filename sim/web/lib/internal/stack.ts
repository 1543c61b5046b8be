// An error's `stack`. Chrome's own functions are native, and so are in none.
import { corrected, noteFirstFrame, placeOf } from './call_sites';
import { mendMessage } from './error_messages';

const errorToString = Error.prototype.toString;

export function formatStack(error: object, sites: CallSite[]): unknown {
  mendMessage(error);
  noteFirstFrame(error, sites);
  const frames = sites.filter((site) => placeOf(site) || !site.getFileName()).map(corrected);
  const { prepareStackTrace } = Error as { prepareStackTrace?: unknown };
  if (typeof prepareStackTrace === 'function') return prepareStackTrace.call(Error, error, frames);
  return [errorToString.call(error), ...frames.map(String)].join('\n    at ');
}
