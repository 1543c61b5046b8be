// React's scheduler: priorities, a delay, a cancellation, a continuation and time slicing, among the page's own tasks.
const scheduler = require('scheduler');

const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
const say = (label) => () => console.log(label);
const add = (priority, callback, options) =>
  scheduler.unstable_scheduleCallback(scheduler[`unstable_${priority}Priority`], callback, options);

setTimeout(() => {
  setTimeout(say('timer before'));
  add('Idle', say('idle'));
  add('Low', say('low'));
  let slices = 0;
  add('Normal', function slice() {
    console.log('slice', ++slices);
    setTimeout(say(`timer from slice ${slices}`));
    queueMicrotask(say(`microtask from slice ${slices}`));
    block(8);
    console.log('should yield', scheduler.unstable_shouldYield());
    if (slices === 2) add('UserBlocking', say('urgent, from slice 2'));
    return slices < 3 ? slice : null;
  });
  add('UserBlocking', say('user-blocking'));
  add('Immediate', say('immediate'));
  add('Normal', say('delayed'), { delay: 1500 });
  scheduler.unstable_cancelCallback(add('Normal', say('cancelled')));
  setTimeout(say('timer after'));
}, 50);
