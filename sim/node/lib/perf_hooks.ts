import { Performance, performance } from './internal/performance';

const entries = () => require<typeof import('./internal/performance/entries')>('./internal/performance/entries');
const observers = () => require<typeof import('./internal/performance/observer')>('./internal/performance/observer');
const histograms = () => require<typeof import('./internal/performance/histogram')>('./internal/performance/histogram');

export default {
  Performance,
  get PerformanceEntry() {
    return entries().PerformanceEntry;
  },
  get PerformanceMark() {
    return entries().PerformanceMark;
  },
  get PerformanceMeasure() {
    return entries().PerformanceMeasure;
  },
  get PerformanceObserver() {
    return observers().PerformanceObserver;
  },
  get PerformanceObserverEntryList() {
    return observers().PerformanceObserverEntryList;
  },
  createHistogram: (options: unknown) => histograms().createHistogram(options),
  monitorEventLoopDelay: (options: unknown) => histograms().monitorEventLoopDelay(options),
  eventLoopUtilization: Reflect.get(performance, 'eventLoopUtilization'),
  timerify: performance.timerify,
  performance,
};
