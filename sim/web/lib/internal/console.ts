// The console, one line for each call. `log` goes to stdout, which is what orders are made of, and the rest to stderr.
import { elapsedMs } from './clock';

const { print } = binding('page');

/** As the DevTools protocol describes a value. */
function describe(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`;
  if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
  return require<typeof import('./describe')>('./describe').describeObject(value as object);
}

function write(fd: 1 | 2, args: unknown[]): void {
  let line = '';
  for (let index = 0; index < args.length; index++) line += (index > 0 ? ' ' : '') + describe(args[index]);
  if (args.length > 0) print(fd, `${line}\n`);
}

const counts = new Map<string, number>();
const starts = new Map<string, number>();

function logTime(label: string, extras: unknown[]): void {
  const start = starts.get(label);
  if (start === undefined) write(2, [`Timer '${label}' does not exist`]);
  else write(2, [`${label}: ${elapsedMs() - start} ms`, ...extras]);
}

const aside = (...args: unknown[]) => write(2, args);

export const console = {
  log: (...args: unknown[]) => write(1, args),
  ...Object.fromEntries(
    'info debug warn error dir dirxml table trace group groupCollapsed'.split(' ').map((name) => [name, aside]),
  ),
  ...Object.fromEntries('groupEnd clear profile profileEnd timeStamp'.split(' ').map((name) => [name, () => {}])),
  assert: (holds?: unknown, ...args: unknown[]) => void (holds || write(2, ['Assertion failed:', ...args])),
  count(label: unknown = 'default') {
    const count = (counts.get(`${label}`) ?? 0) + 1;
    counts.set(`${label}`, count);
    write(2, [`${label}: ${count}`]);
  },
  countReset: (label: unknown = 'default') => void counts.delete(`${label}`),
  time: (label: unknown = 'default') => void (starts.has(`${label}`) || starts.set(`${label}`, elapsedMs())),
  timeLog: (label: unknown = 'default', ...extras: unknown[]) => logTime(`${label}`, extras),
  timeEnd(label: unknown = 'default') {
    logTime(`${label}`, []);
    starts.delete(`${label}`);
  },
  createTask: () => ({ run: (action: () => unknown) => action() }),
};
