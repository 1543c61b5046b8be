import { attach, methods, state } from './internal/console/methods';
import { formatList } from './internal/format';
import { print } from './internal/stdio';

// Not a class, because it may be called without `new`.
function Console(this: object, ...args: unknown[]): object {
  if (new.target === undefined) return Reflect.construct(Console, args);
  const { streamSink } = require<typeof import('./internal/console/stream_sink')>('./internal/console/stream_sink');
  attach(this, this, streamSink(this, args));
  return this;
}

Object.assign(Console.prototype, methods);
Object.defineProperty(Console, Symbol.hasInstance, { value: (value: unknown) => state in Object(value) });

const console = Object.create({}) as typeof methods;
attach(console, methods, {
  write: print,
  format: (_, args) => formatList(args),
  inspectOptions: () => ({}),
  indentStep: 2,
});

const process = () => require<typeof import('./process')>('./process').default;
Object.defineProperties(console, {
  _stdout: { get: () => process().stdout, configurable: true },
  _stderr: { get: () => process().stderr, configurable: true },
});

function createTask(name: unknown) {
  if (typeof name !== 'string' || !name) throw new Error('First argument must be a non-empty string.');
  return {
    run(action: unknown) {
      if (typeof action !== 'function') throw new Error('First argument must be a function.');
      return action();
    },
  };
}

// All but the first speak only to a debugger.
export default Object.assign(console, { Console, profile() {}, profileEnd() {}, timeStamp() {}, createTask });
