// https://html.spec.whatwg.org/#report-an-exception
import { dispatchTrusted, hasListener } from '../dom/event_target';
import { withoutCounters } from './counters';
import { urlOfScript } from './resources';

const realm = binding('realm');
const { print } = binding('page');

let isReporting = false;

function summaryOf(error: unknown): string {
  try {
    return withoutCounters(error instanceof Error ? Error.prototype.toString.call(error) : realm.describe(error));
  } catch {
    return 'exception';
  }
}

function hintIfForNode(error: unknown, [script, line]: Place): void {
  const name = /^ReferenceError: (setImmediate|clearImmediate|process|require) is not defined$/.exec(summaryOf(error));
  if (name) print(2, `loopsim: ${script}:${line}: ${name[1]} is Node's, and no browser has it; try --runtime node\n`);
}

/** As the console shows it. */
export function printUncaught(heading: string, error: unknown, place = realm.placeOfError(error)): void {
  const stack = error instanceof Error ? error.stack : undefined;
  const frames = typeof stack === 'string' ? /\n {4}at [^]*/.exec(stack)?.[0] : undefined;
  print(2, `${heading} ${summaryOf(error)}${frames ?? (place[1] > 0 ? `\n    at ${place.join(':')}` : '')}\n`);
  hintIfForNode(error, place);
}

function programPlaceOf(error: unknown): Place {
  const place = realm.placeOfError(error);
  return place[0].startsWith('node:') ? ['', 0, 0] : place;
}

export function report(error: unknown, place = programPlaceOf(error)): void {
  if (!isReporting && hasListener(globalThis, 'error')) {
    const { ErrorEvent } = require<typeof import('./events')>('./events');
    const [script, lineno, colno] = place;
    const fields = { message: `Uncaught ${summaryOf(error)}`, filename: urlOfScript(script), lineno, colno, error };
    isReporting = true;
    try {
      if (!dispatchTrusted(globalThis, new ErrorEvent('error', { cancelable: true, ...fields }))) return;
    } finally {
      isReporting = false;
    }
  }
  printUncaught('Uncaught', error, place);
}

export function reportError(error: unknown): void {
  report(error);
}
