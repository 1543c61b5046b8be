const names = (list) => list.getEntries().map(({ name }) => name).join();
new PerformanceObserver((list) => console.log('marks', names(list))).observe({ entryTypes: ['mark'] });
setTimeout(() => {
  setTimeout(() => console.log('timer before'));
  performance.mark('a');
  setTimeout(() => console.log('timer between'));
  performance.mark('b');
  queueMicrotask(() => console.log('microtask'));
}, 100);
