import console from '../console';
import process from '../process';
import { invalidArgType } from './errors';
import { validateString } from './validate';

type Warning = Error & { code?: string; detail?: string };
type Options = { type?: unknown; code?: unknown; detail?: unknown };

function optionsFrom(type: unknown, code: unknown): Options {
  if (typeof type === 'function') return {};
  if (typeof type !== 'object' || type === null || Array.isArray(type)) return { type, code };
  const given: Options = type;
  return { type: given.type || undefined, code: given.code, detail: given.detail };
}

function warningFrom(given: unknown, { type, code, detail }: Options): Warning {
  if (type !== undefined) validateString(type, 'type');
  if (code !== undefined && typeof code !== 'function') validateString(code, 'code');
  if (given instanceof Error) return given;
  if (typeof given !== 'string') throw invalidArgType('warning', 'of type string or an instance of Error', given);
  const warning: Warning = new Error(given);
  warning.name = type || 'Warning';
  if (typeof code === 'string') warning.code = code;
  if (typeof detail === 'string') warning.detail = detail;
  return warning;
}

export function emitWarning(given: unknown, type?: unknown, code?: unknown): void {
  const warning = warningFrom(given, optionsFrom(type, code));
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const throws = isDeprecation && process.throwDeprecation;
  process.nextTick(() => {
    if (throws) throw warning;
    process.emit('warning', warning);
  });
}

/** The listener that every process starts with. */
export function printWarning(warning: unknown): void {
  if (!(warning instanceof Error)) return;
  const { code, detail }: Warning = warning;
  const heading = `(node:${process.pid}) ${code ? `[${code}] ` : ''}${warning}`;
  (console.error as Callback)(typeof detail === 'string' ? `${heading}\n${detail}` : heading);
}
