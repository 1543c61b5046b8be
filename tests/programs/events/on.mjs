// events.on: buffering, errors, closing and flow control, with the turn on which each is seen.
import { EventEmitter, on } from 'node:events';
async function scene(name, act) {
  console.log('--', name);
  let turn = Promise.resolve();
  for (let i = 1; i <= 7; i++) turn = turn.then(() => console.log('turn', i));
  const e = Object.assign(new EventEmitter(), { pause: () => console.log('pause'), resume: () => console.log('resume') });
  try { act(e); } catch (error) { console.log('threw', error.code, error.message); }
  await new Promise(setImmediate);
  console.log('left', e.eventNames());
}
async function drain(iterator, most = Infinity) {
  try {
    for await (const [value] of iterator) { console.log('got', String(value)); if (--most === 0) break; }
    console.log('ended');
  } catch (error) { console.log('caught', error.message, error.cause); }
}
const show = (promise) => promise.then(console.log, (error) => console.log('rejected', error.message));

await scene('break', (e) => { drain(on(e, 'x'), 2); [1, 2, 3].forEach((n) => e.emit('x', n)); });
await scene('error after backlog', (e) => { drain(on(e, 'x')); e.emit('x', 1); e.emit('x', 2); e.emit('error', new Error('no')); });
await scene('error while waiting', (e) => { const it = on(e, 'x'); show(it.next()); show(it.next()); e.emit('error', new Error('no')); show(it.next()); });
await scene('return', (e) => { const it = on(e, 'x'); show(it.next()); show(it.return()); show(it.next()); console.log(Object.keys(it)); });
await scene('throw', (e) => { const it = on(e, 'x'); console.log(it.throw(new Error('in'))); show(it.next()); it.throw(1); });
await scene('close', (e) => { drain(on(e, 'x', { close: ['end'] })); e.emit('x', 1); e.emit('x', 2); e.emit('end'); e.emit('x', 3); });
await scene('abort', (e) => { const c = new AbortController(); drain(on(e, 'x', { signal: c.signal })); e.emit('x', 1); c.abort('why'); on(e, 'x', { signal: c.signal }); });
await scene('marks', (e) => { const it = on(e, 'x', { highWaterMark: 2, lowWaterMark: 2 }); [1, 2, 3, 4].forEach((n) => e.emit('x', n)); drain(it, 4); });
await scene('bad mark', (e) => on(e, 'x', { highWaterMark: 0 }));
await scene('target', () => { const t = new EventTarget(); drain(on(t, 'x'), 2); t.dispatchEvent(new Event('x')); t.dispatchEvent(new Event('x')); });
