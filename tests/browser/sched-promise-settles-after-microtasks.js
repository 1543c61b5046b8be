// A task's promise settles after its microtasks; a throw rejects it; aborting a running task still rejects it.
setTimeout(() => {
  scheduler.postTask(() => {
    Promise.resolve().then(() => console.log('m1')).then(() => console.log('m2'));
    return 'value';
  }).then(console.log);
  scheduler.postTask(() => { throw new Error('thrown'); }).catch((error) => console.log(error.message));
  const controller = new TaskController();
  scheduler.postTask(() => controller.abort('inside'), { signal: controller.signal }).then(() => console.log('fulfilled'), console.log);
  const later = new AbortController();
  scheduler.postTask(async () => { await null; later.abort('in a microtask'); }, { signal: later.signal }).then(() => console.log('fulfilled'), console.log);
  scheduler.postTask(() => {
    queueMicrotask(async () => {
      setTimeout(() => console.log('timer'));
      await scheduler.yield();
      console.log('yield in a microtask of a background task');
    });
  }, { priority: 'background' });
}, 50);
