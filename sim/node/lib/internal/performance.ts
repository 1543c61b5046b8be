// The `performance` object. Most programs only ask it the time, so all else is loaded on first use.
import { elapsedMs, timeOrigin } from './clock';
import { illegalConstructor, invalidThis } from './errors';
import { profile } from './profile';
import { refuse } from './refuse';

type UserTiming = typeof import('./performance/user_timing').default;

const unmodelled = (name: string, keys: string[]) =>
  require<typeof import('./unmodelled')>('./unmodelled').unmodelled(name, keys);
const utilization = () => require<typeof import('./performance/utilization')>('./performance/utilization');

export class Performance {
  constructor() {
    throw illegalConstructor();
  }

  now(): number {
    if ((this as object) !== performance && profile.performanceChecksThis) throw invalidThis('Performance');
    return elapsedMs();
  }

  get timeOrigin(): number {
    return timeOrigin;
  }

  get nodeTiming(): never {
    return refuse('performance.nodeTiming');
  }

  toJSON(): object {
    return {
      nodeTiming: unmodelled('performance.nodeTiming', ['name', 'startTime', 'duration', 'loopStart', 'idleTime']),
      timeOrigin,
      eventLoopUtilization: utilization().eventLoopUtilization(),
    };
  }

  get [Symbol.toStringTag](): string {
    return 'Performance';
  }

  [Symbol.for('nodejs.util.inspect.custom')](): never {
    return refuse('performance.nodeTiming');
  }
}

const methods = Performance.prototype as unknown as Record<string, Callback>;

const userTimingMethods: (keyof UserTiming)[] = ['mark', 'measure', 'clearMarks', 'timerify'];
if (profile.hasPerformanceTimeline) {
  userTimingMethods.push('clearMeasures', 'getEntries', 'getEntriesByName', 'getEntriesByType');
  methods.eventLoopUtilization = (first, second) => utilization().eventLoopUtilization(first, second);
  const resourceTiming = ['markResourceTiming', 'clearResourceTimings', 'setResourceTimingBufferSize'];
  const eventTarget = ['addEventListener', 'removeEventListener', 'dispatchEvent'];
  for (const name of [...resourceTiming, ...eventTarget]) {
    methods[name] = () => refuse(`performance.${name}`);
  }
}
for (const name of userTimingMethods) {
  methods[name] = (...args) => {
    const method: Callback =
      require<typeof import('./performance/user_timing')>('./performance/user_timing').default[name];
    return method(...args);
  };
}

export const performance: Performance & UserTiming = Object.create(Performance.prototype);
