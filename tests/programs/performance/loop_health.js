const { monitorEventLoopDelay } = require('perf_hooks');
const { setTimeout: sleep } = require('timers/promises');

const delay = monitorEventLoopDelay({ resolution: 5 });
console.log(delay.toJSON(), delay.percentile(50), performance.eventLoopUtilization());
console.log(delay.enable(), delay.enable());

(async () => {
  await sleep(30);
  await sleep(30);
  const before = performance.eventLoopUtilization();
  for (const end = performance.now() + 100; performance.now() < end; );
  const busy = performance.eventLoopUtilization(before);
  console.log(busy.idle, busy.active >= 100, busy.utilization);
  await sleep(30);
  console.log(delay.count > 1, delay.max >= 100e6, delay.min < 100e6, delay.disable(), delay.disable());
  delay.reset();
  await sleep(10);
  console.log(delay.count);
  delay.enable(); // It does not keep the process alive.
})();
