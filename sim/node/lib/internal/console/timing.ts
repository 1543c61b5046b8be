import { elapsedMs } from '../clock';
import { profile } from '../profile';
import { type ConsoleLike, state, warn } from './methods';

const second = 1000;
const minute = 60 * second;
const hour = 60 * minute;

function describeDuration(ms: number): string {
  if (!profile.consoleTimeScalesUnits) return `${ms.toFixed(3)}ms`;
  if (ms < second) return `${Number(ms.toFixed(3))}ms`;
  const seconds = ((ms % minute) / second).toFixed(3);
  if (ms < minute) return `${seconds}s`;
  const minutes = `${Math.floor((ms % hour) / minute)}:${seconds.padStart('ss.mmm'.length, '0')}`;
  if (ms < hour) return `${minutes} (m:ss.mmm)`;
  return `${Math.floor(ms / hour)}:${minutes.padStart('mm:ss.mmm'.length, '0')} (h:mm:ss.mmm)`;
}

export function start(console: ConsoleLike, label: string): void {
  const { starts } = console[state];
  if (starts.has(label)) warn(`Label '${label}' already exists for console.time()`);
  else starts.set(label, elapsedMs());
}

export function report(console: ConsoleLike, method: string, label: string, data: unknown[]): void {
  const startMs = console[state].starts.get(label);
  if (startMs === undefined) warn(`No such label '${label}' for console.${method}()`);
  else console.log('%s: %s', label, describeDuration(elapsedMs() - startMs), ...data);
}
