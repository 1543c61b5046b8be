// The methods that the global console shares with every `new Console`.
import { loadInspect } from '../format';

export type Channel = 1 | 2;

/** Where a console's text goes, and how it formats values for that place. */
export interface Sink {
  write(channel: Channel, text: string): void;
  format(channel: Channel, args: unknown[]): string;
  inspectOptions(channel: Channel): object;
  indentStep: number;
}

interface State {
  sink: Sink;
  indent: string;
  counts: Map<string, number>;
  starts: Map<string, number>;
}

export const state = Symbol('state');

export interface ConsoleLike {
  [state]: State;
  log: Callback;
  warn: Callback;
  error: Callback;
}

const timing = () => require<typeof import('./timing')>('./timing');

export function warn(message: string): void {
  require<typeof import('../../process')>('../../process').default.emitWarning(message);
}

function writeLine({ sink, indent }: State, channel: Channel, text: string): void {
  sink.write(channel, `${indent ? indent + text.replace(/\n/g, `\n${indent}`) : text}\n`);
}

const writer = (channel: Channel) =>
  function (this: ConsoleLike, ...args: unknown[]) {
    writeLine(this[state], channel, this[state].sink.format(channel, args));
  };

function group(this: ConsoleLike, ...label: unknown[]) {
  if (label.length > 0) this.log(...label);
  this[state].indent += ' '.repeat(this[state].sink.indentStep);
}

// Those that build on `log`, `warn` or `error` call them through `this`, so a program's replacement sees their text.
export const methods = {
  log: writer(1),
  info: writer(1),
  debug: writer(1),
  warn: writer(2),
  error: writer(2),

  dir(value: unknown, options?: object) {
    const merged = { customInspect: false, ...this[state].sink.inspectOptions(1), ...options };
    writeLine(this[state], 1, loadInspect().inspect(value, merged));
  },

  time(label: unknown = 'default') {
    timing().start(this, `${label}`);
  },

  timeEnd(label: unknown = 'default') {
    timing().report(this, 'timeEnd', `${label}`, []);
    this[state].starts.delete(`${label}`);
  },

  timeLog(label: unknown = 'default', ...data: unknown[]) {
    timing().report(this, 'timeLog', `${label}`, data);
  },

  trace(...args: unknown[]) {
    const trace = { name: 'Trace', message: this[state].sink.format(2, args), stack: '' };
    (Error as unknown as { captureStackTrace: Callback }).captureStackTrace(trace, methods.trace);
    this.error(trace.stack);
  },

  assert(condition: unknown, ...args: unknown[]) {
    if (condition) return;
    this.warn(typeof args[0] === 'string' ? `Assertion failed: ${args.shift()}` : 'Assertion failed', ...args);
  },

  /** Only a terminal can be cleared. */
  clear() {},

  count(label: unknown = 'default') {
    const { counts } = this[state];
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    this.log(`${label}: ${count}`);
  },

  countReset(label: unknown = 'default') {
    if (!this[state].counts.delete(label as string)) warn(`Count for '${label}' does not exist`);
  },

  group,

  groupEnd() {
    const { indent, sink } = this[state];
    this[state].indent = indent.slice(sink.indentStep);
  },

  table(data: unknown, columns?: unknown) {
    const { tabulate } = require<typeof import('./table')>('./table');
    this.log(tabulate(data, columns, this[state].sink.inspectOptions(1)) ?? data);
  },

  dirxml: writer(1),
  groupCollapsed: group,
} satisfies Record<string, Callback> & ThisType<ConsoleLike>;

/** Binds the methods, so that they can be passed around as callbacks. `source` may override them, as a subclass does. */
export function attach(console: object, source: object, sink: Sink): void {
  Object.defineProperties(console, {
    [state]: { value: { sink, indent: '', counts: new Map(), starts: new Map() } satisfies State },
    [Symbol.toStringTag]: { value: 'console', configurable: true },
  });
  for (const name of Object.keys(methods)) {
    const bound = (source as Record<string, Callback>)[name].bind(console);
    (console as Record<string, Callback>)[name] = Object.defineProperty(bound, 'name', { value: name });
  }
}
