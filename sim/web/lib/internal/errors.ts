// https://html.spec.whatwg.org/#report-an-exception
import { dispatchTrusted, hasListener } from '../dom/event_target';
import { agent } from './agent';
import { firstProgramFrame } from './call_sites';
import { withoutCounters } from './counters';
import { urlOfScript } from './resources';

const realm = binding('realm');
const { print } = binding('page');

let isReporting = false;

function summaryOf(error: unknown): string {
  try {
    return withoutCounters(error instanceof Error ? Error.prototype.toString.call(error) : String(error));
  } catch {
    return 'exception';
  }
}

const nodeOnly =
  /^(?:ReferenceError: (setImmediate|clearImmediate|process|require|module|Buffer|global|__dirname) is not defined$|TypeError: Failed to resolve module specifier .(events|fs|http|net|path|util|crypto|zlib|dns)["'])/;

function hintFor(error: unknown): string {
  if (
    /^SyntaxError: (?:Cannot use import statement|Unexpected token 'export'|await is only valid)/.test(summaryOf(error))
  )
    return 'loopsim: a browser runs a module only from a .mjs file or a <script type="module">\n';
  const [, global, module] = nodeOnly.exec(summaryOf(error)) ?? [];
  return (global ?? module)
    ? `loopsim: ${global ?? module} is Node's, and a browser lacks it; try --runtime node\n`
    : '';
}

/** As the console shows it. */
function printoutOf(heading: string, error: unknown, place: Place): string {
  const stack = error instanceof Error ? error.stack : undefined;
  const frames = typeof stack === 'string' ? /\n {4}at [^]*/.exec(stack)?.[0] : undefined;
  const where = frames ?? (place[1] > 0 ? `\n    at ${place.join(':')}` : '');
  return `${heading} ${summaryOf(error)}${where}\n${hintFor(error)}`;
}

export function printUncaught(heading: string, error: unknown, place = programPlaceOf(error)): void {
  print(2, printoutOf(heading, error, place));
}

function programPlaceOf(error: unknown): Place {
  const place = realm.placeOfError(error);
  if (!place[0].startsWith('node:')) return place;
  if (binding('inspect').isNativeError(error)) void (error as Error).stack; // Formatting it finds its frames.
  return firstProgramFrame.get(error as object) ?? ['', 0, 0];
}

/** As much of an uncaught error as goes from a worker to its parent. */
export interface Report {
  fields: { message: string; filename: string; lineno: number; colno: number };
  printout: string;
}

export function reportAtGlobal(report: Report, error: unknown): void {
  if (!isReporting && hasListener(globalThis, 'error')) {
    const { ErrorEvent } = require<typeof import('./events')>('./events');
    isReporting = true;
    try {
      if (!dispatchTrusted(globalThis, new ErrorEvent('error', { cancelable: true, ...report.fields, error }))) return;
    } finally {
      isReporting = false;
    }
  }
  if (agent.passErrorOn) agent.passErrorOn(report);
  else print(2, report.printout);
}

function placeOfThrown(error: unknown): Place {
  const place = programPlaceOf(error);
  return place[1] > 0 || binding('inspect').isNativeError(error) ? place : realm.placeOfLastThrow();
}

export function report(error: unknown, place = placeOfThrown(error)): void {
  const [script, lineno, colno] = place;
  const fields = { message: `Uncaught ${summaryOf(error)}`, filename: urlOfScript(script), lineno, colno };
  reportAtGlobal({ fields, printout: printoutOf('Uncaught', error, place) }, error);
}

export function reportError(error: unknown): void {
  report(error, programPlaceOf(error instanceof Error ? error : new Error()));
}
