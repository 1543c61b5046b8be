// An error's `stack`, as Node writes it.

import { corrected, noteFirstFrame } from './call_sites';
import { mendMessage } from './error_messages';
import { isCoded } from './errors';

const errorToString = Error.prototype.toString;

export function plainStack(error: object, sites: CallSite[]): string {
  const heading = isCoded(error) ? `${error.name} [${error.code}]: ${error.message}` : errorToString.call(error);
  return [heading, ...sites.map(String)].join('\n    at ');
}

// Frames that real Node does not have between a call and its error, and one that a search may not have.
const isPlumbing = (site: CallSite): boolean =>
  /^node:internal\/(errors|validate|builtin_(work|rates))$/.test(site.getFileName() ?? '') ||
  (site.getFileName() === 'node:internal/timers' && site.getFunctionName() === 'runTimers');

export function formatStack(error: object, sites: CallSite[]): unknown {
  mendMessage(error);
  noteFirstFrame(error, sites);
  const { prepareStackTrace } = Error as { prepareStackTrace?: unknown };
  const format = typeof prepareStackTrace === 'function' ? prepareStackTrace : plainStack;
  return format.call(Error, error, sites.filter((site) => !isPlumbing(site)).map(corrected));
}
