const { PerformanceObserver, performance } = require('perf_hooks');
const { attemptEach } = require('../_generate');

function watch(label, options, then = () => {}) {
  const observer = new PerformanceObserver(function (list, self) {
    console.log(label, list.getEntries().map((entry) => `${entry.entryType} ${entry.name}`), this === self);
    process.nextTick(() => console.log('tick after', label));
    then(list, self);
  });
  observer.observe(options);
  return observer;
}

performance.mark('before');
setImmediate(() => console.log('immediate 1'));
watch('measures', { entryTypes: ['measure', 'unknown'] });
watch('once', { entryTypes: ['mark'] }, (list, self) => {
  self.disconnect();
  performance.mark('from a callback');
});
watch('buffered', { type: 'mark', buffered: true });
watch('calls', { type: 'function' }, (list) => console.log(list.getEntries().map((entry) => [entry[0], entry.detail])));
const drained = watch('drained', { type: 'mark' });
const dropped = watch('dropped', { type: 'mark' });
setImmediate(() => console.log('immediate 2'));

performance.mark('start');
performance.measure('span', 'start');
console.log(drained.takeRecords().length, dropped.disconnect(), dropped);

const double = performance.timerify(function double(value) { return 2 * value; });
console.log(double.name, double.length, double(4));
performance.timerify(async function later() {})('x').then(() => console.log('timerified promise'));
[1, 2, 3, 4, 5].reduce((chain, turn) => chain.then(() => console.log('turn', turn)), Promise.resolve());

attemptEach(
  () => PerformanceObserver.supportedEntryTypes,
  () => new PerformanceObserver(),
  () => dropped.observe(),
  () => dropped.observe({ type: 'mark', entryTypes: ['mark'] }),
  () => dropped.observe({ entryTypes: 'mark' }),
  () => drained.observe({ entryTypes: ['mark'] }),
);
