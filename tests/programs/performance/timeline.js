const { PerformanceEntry, PerformanceMark, PerformanceMeasure, ...hooks } = require('perf_hooks');
const { attemptEach } = require('../_generate');

const names = (entries) => entries.map((entry) => entry.name);

attemptEach(
  () => [hooks.performance === performance, String(performance), performance.now() <= performance.now()],
  () => Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 100,
  () => [Object.keys(performance.toJSON()), performance.toJSON().timeOrigin === performance.timeOrigin],
  () => (0, performance.now)(),
  () => performance.mark('late', { startTime: 9, detail: { step: [1] } }),
  () => JSON.stringify(performance.mark('early', { startTime: 2 })),
  () => performance.measure('between', 'early', 'late'),
  () => performance.measure('to', undefined, 'late'),
  () => performance.measure('from', { start: 'early', duration: 3, detail: 'd' }),
  () => performance.measure('back', { end: 8, duration: 3 }),
  () => [performance.measure('open', 'early').startTime, performance.measure('all').startTime],
  () => [names(performance.getEntries()), names(performance.getEntriesByType('mark'))],
  () => [names(performance.getEntriesByName('to')), names(performance.getEntriesByName('to', 'mark'))],
  () => performance.getEntries().map((entry) => [entry instanceof PerformanceEntry, entry instanceof PerformanceMeasure]),
  () => [new PerformanceMark('loose', { startTime: 1 }), performance.getEntriesByName('loose')],
  () => [performance.clearMarks('late'), performance.clearMeasures(), names(performance.getEntries())],
  () => performance.measure('m', 'late'),
  () => performance.measure('m', { start: 1, end: 2, duration: 1 }),
  () => performance.measure('m', { start: 1 }, 'early'),
  () => performance.measure(1),
  () => performance.mark(),
  () => performance.mark('nodeStart'),
  () => performance.mark('m', { startTime: -1 }),
  () => performance.mark('m', { startTime: '1' }),
  () => performance.mark('m', 1),
  () => performance.getEntriesByType(),
  () => new PerformanceEntry(),
  () => new PerformanceMeasure(),
);
