// The methods of `performance` that make, list and clear entries (https://w3c.github.io/user-timing).
import { elapsedMs } from '../clock';
import { codedError } from '../errors';
import { profile } from '../profile';
import { refuse } from '../refuse';
import { validateFunction, validateObject, validateString } from '../validate';
import { domException, requireArguments } from '../web_class';
import {
  checkedMarkName,
  checkedTimestamp,
  copyOfDetail,
  internal,
  isMilestone,
  markTimes,
  type PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceNodeEntry,
  select,
  selectByName,
  selectByType,
  timeline,
  wholeTimeline,
} from './entries';
import { announce } from './observer';

type EntryType = keyof typeof timeline;

function record(type: EntryType, entry: PerformanceEntry): PerformanceEntry | undefined {
  announce(entry);
  timeline[type].push(entry);
  return profile.hasPerformanceTimeline ? entry : undefined;
}

function clear(type: EntryType, name: unknown): void {
  timeline[type] = name === undefined ? [] : timeline[type].filter((entry) => entry.name !== `${name}`);
}

/** A time is given as a number, or as the name of a mark. */
function timeOf(moment: unknown): number {
  if (typeof moment === 'number') return checkedTimestamp(moment);
  const name = `${moment}`;
  if (isMilestone(name)) refuse(`performance.nodeTiming.${name}`);
  const time = markTimes.get(name);
  if (time === undefined) throw domException(`The "${name}" performance mark has not been set`, 'SyntaxError');
  return time;
}

type MeasureOptions = Partial<Record<'start' | 'end' | 'duration' | 'detail', unknown>>;

const invalidOptions = (message: string) => codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);

function boundsOf({ start, end, duration }: MeasureOptions): [start: number, end: number] {
  if (duration === undefined || (start === undefined && end === undefined)) {
    const endTime = end === undefined ? elapsedMs() : timeOf(end);
    return [start === undefined ? 0 : timeOf(start), endTime];
  }
  if (end === undefined) return [timeOf(start), timeOf(start) + timeOf(duration)];
  if (start === undefined) return [timeOf(end) - timeOf(duration), timeOf(end)];
  throw invalidOptions('Must not have options.start, options.end, and options.duration specified');
}

function measure(...args: unknown[]): PerformanceEntry | undefined {
  requireArguments(args, 'name');
  const [name, startOrOptions, endMark] = args;
  validateString(name, 'name');
  const options: MeasureOptions = (typeof startOrOptions === 'object' && startOrOptions) || {};
  const hasBounds = options.start !== undefined || options.end !== undefined;
  if (hasBounds && endMark !== undefined) throw invalidOptions('endMark must not be specified');
  const startMark = typeof startOrOptions === 'string' ? startOrOptions : undefined;
  const [startTime, endTime] = boundsOf(hasBounds ? options : { start: startMark, end: endMark });
  const fields = {
    name,
    entryType: 'measure',
    startTime,
    duration: endTime - startTime,
    detail: copyOfDetail(options.detail),
  };
  return record('measure', new PerformanceMeasure(internal, fields));
}

function timerify(target: unknown, options: unknown = {}): Callback {
  validateFunction(target, 'fn');
  validateObject(options, 'options');
  if (options.histogram !== undefined) refuse('performance.timerify with a histogram');
  const timerified = function (this: unknown, ...args: unknown[]) {
    const startTime = elapsedMs();
    const finish = () => {
      const fields = {
        name: target.name,
        entryType: 'function',
        startTime,
        duration: elapsedMs() - startTime,
        detail: args,
      };
      announce(Object.assign(new PerformanceNodeEntry(internal, fields), args));
    };
    const result = new.target ? Reflect.construct(target, args) : target.apply(this, args);
    if (!new.target && profile.hasPerformanceTimeline && typeof result?.finally === 'function')
      return result.finally(finish);
    finish();
    return result;
  };
  return Object.defineProperties(timerified, {
    length: { value: target.length, enumerable: true },
    name: { value: `timerified ${target.name}`, enumerable: true },
  });
}

export default {
  mark: (...args: unknown[]) => record('mark', new PerformanceMark(...args)),
  measure,
  timerify,
  clearMarks(name?: unknown): void {
    if (name === undefined) markTimes.clear();
    else markTimes.delete(checkedMarkName(name));
    clear('mark', name);
  },
  clearMeasures: (name?: unknown) => clear('measure', name),
  getEntries: () => select(wholeTimeline()),
  getEntriesByName: (...args: unknown[]) => selectByName(wholeTimeline(), args),
  getEntriesByType: (...args: unknown[]) => selectByType(wholeTimeline(), args),
};
