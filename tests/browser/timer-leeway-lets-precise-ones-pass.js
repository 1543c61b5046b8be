// Delayed tasks are sorted by their latest time. Only timers under 32 ms have no leeway.
const block = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
setTimeout(() => {
  scheduler.postTask(() => console.log('postTask 1'), { delay: 1 });
  AbortSignal.timeout(1).onabort = () => console.log('abort 1');
  requestIdleCallback(() => console.log('idle timeout 1'), { timeout: 1 });
  setTimeout(() => console.log('timer 2'), 2);
  block(30);
}, 50);
