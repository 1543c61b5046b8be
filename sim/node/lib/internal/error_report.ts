// The text that a fatal error leaves on stderr: where it was thrown, then the error with its stack.

import { fileHrefToPath } from './file_url';
import { inspect } from './inspect';
import { readText } from './modules/sources';
import { versions } from './profile';
import { firstProgramFrame } from './call_sites';

const realm = binding('realm');
const longestQuotedLine = 400;

const isInProgram = (place?: Place): place is Place => !!place && place[1] > 0 && !place[0].startsWith('node:');

function quote([script, line, column]: Place): string {
  const path = script.startsWith('file:') ? fileHrefToPath(script) : script;
  const step = realm.stepAt(script, line);
  if (step) return `${path}:${step[1]}:${step[2]}: thrown by ${step[0]}\n\n`;
  if (binding('process').steps() && path === binding('process').arguments()[0]) return '';
  const isPiped = script === '[stdin]' || script.endsWith('/[eval1]');
  const text = (isPiped ? binding('process').piped() : readText(path))?.split(/\r\n|[\n\r\u2028\u2029]/)[line - 1];
  if (text === undefined || text.length > longestQuotedLine) return `${script}:${line}\n\n`;
  return `${script}:${line}\n${text}\n${text.slice(0, column - 1).replace(/[^\t]/g, ' ')}^\n\n`;
}

function describe(error: unknown): string {
  try {
    return typeof error === 'string' ? error : inspect(error, { customInspect: false, depth: 5 });
  } catch {
    return realm.describe(error);
  }
}

const browserOnly =
  /^ReferenceError: (document|window|self|location|alert|addEventListener|postMessage|scheduler|MutationObserver|XMLHttpRequest|request(?:AnimationFrame|IdleCallback)) is not defined$/m;

function browserHint(text: string, place?: Place): string {
  if (/\.html?$/i.test(place?.[0] ?? '')) return 'loopsim: Node cannot run a page; try --runtime chrome\n';
  const name = browserOnly.exec(text)?.[1];
  return name ? `loopsim: ${name} is a browser's, and Node lacks it; try --runtime chrome\n` : '';
}

export function errorReport(error: unknown, thrownAt?: Place): string {
  const text = describe(error); // This formats the stack, and so finds its frames.
  const syntaxAt = error instanceof SyntaxError ? realm.placeOfError(error) : undefined;
  const place = [
    thrownAt,
    syntaxAt,
    firstProgramFrame.get(error as object),
    firstProgramFrame.get(Object(error).errors?.[0]),
  ].find(isInProgram);
  return `${place ? quote(place) : ''}${text}\n\nNode.js v${versions.node}, simulated by loopsim\n${browserHint(text, place)}`;
}
