// How many turns events.once takes to settle, each way that it can.
const { EventEmitter, once } = require('events');
function ruler() {
  let turn = Promise.resolve();
  for (let i = 1; i <= 5; i++) turn = turn.then(() => console.log('turn', i));
}
const watch = (name, promise) => promise.then((args) => console.log(name, args.map(String)), (e) => console.log(name, e.name, e.code, e.message, e.cause));

const e = new EventEmitter();
ruler();
watch('same turn', once(e, 'a'));
e.emit('a', 1, 2);
watch('error event', once(e, 'error'));
watch('fails', once(e, 'b'));
e.emit('error', new Error('boom'));
watch('later', once(e, 'c'));
setImmediate(() => { ruler(); e.emit('c'); console.log(e.eventNames()); });

if (typeof AbortController === 'function') setImmediate(() => {
  const { getEventListeners } = require('events');
  ruler();
  const controller = new AbortController();
  const { signal } = controller;
  signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  watch('aborted', once(e, 'd', { signal }));
  watch('in time', once(e, 'f', { signal }));
  e.emit('f');
  console.log(getEventListeners(signal, 'abort').length);
  controller.abort('why');
  watch('already', once(e, 'd', { signal }));
  watch('bad signal', once(e, 'd', { signal: 1 }));
  watch('bad options', once(e, 'd', 'x'));
  watch('bad source', once({}, 'd'));
  const target = new EventTarget();
  watch('target', once(target, 'g'));
  target.dispatchEvent(new Event('error'));
  target.dispatchEvent(new Event('g'));
  console.log(e.eventNames(), getEventListeners(target, 'g'));
});
