// What Node 10 printed differently, beyond what options and the small edits in tools/compile/patches.mjs can say.
import type { Inspect } from '../inspect';

export const defaultOptions = { compact: true, breakLength: 60 };

/** A class looks like any function, and no name is made up for an anonymous one. */
export function describeFunction({ name }: Callback, constructorName: string | null): string {
  return `[${constructorName ?? 'Function'}${name && typeof name === 'string' ? `: ${name}` : ''}]`;
}

export function describeError(error: Error, indentation: number): string {
  const text = error.stack || Error.prototype.toString.call(error);
  if (indentation > 0) return text.replace(/\n/g, `\n${' '.repeat(indentation)}`);
  return text.includes('\n    at') ? text : `[${text}]`;
}

type Format = (options: object, ...args: unknown[]) => string;

/** Strings are quoted unless one comes first, `%s` never inspects, and neither does a trailing function or BigInt. */
export function adaptFormat(format: Format, inspect: Inspect): Format {
  return (options, ...args) => {
    if (typeof args[0] !== 'string') return args.map((value) => inspect(value, options)).join(' ');
    const [template, ...values] = args;
    if (values.length === 0) return template;
    const filled = template.replace(/%[sdifjoO%]/g, (placeholder) => {
      if (placeholder === '%%') return '%';
      if (values.length === 0) return placeholder;
      return placeholder === '%s' ? String(values.shift()) : format(options, placeholder, values.shift());
    });
    const rest = values.map((value) =>
      ['object', 'symbol'].includes(typeof value) ? inspect(value, options) : `${value}`,
    );
    return [filled, ...rest].join(' ');
  };
}
