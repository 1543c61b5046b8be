// EventTarget: listener options, changes during a dispatch, and when a listener's failure is reported.
const events = require('events');
const attempt = (fn) => { try { console.log('returned', fn()); } catch (e) { console.log(e.name, e.code, e.message); } };
const say = (text) => () => console.log(text);
function scene(name, act) {
  console.log('--', name);
  const target = new EventTarget();
  act(target, (...args) => target.addEventListener('x', ...args), (init) => target.dispatchEvent(new Event('x', init)));
}
process.on('uncaughtException', (error) => console.log('uncaught', error));
process.on('warning', (w) => console.log(w.name, w.message, w.type, w.count));

scene('fields', (target, add, fire) => {
  const show = function (e) { console.log(this === target, e.target === target, e.currentTarget, e.eventPhase, e.composedPath(), e.isTrusted); };
  add(show); add(show); add(show, true);
  fire();
  target.removeEventListener('x', show, true);
  console.log(events.getEventListeners(target, 'x').length, target, new (class Bus extends EventTarget {})(), `${target}`);
});
scene('added by the last', (target, add, fire) => { add(() => add(say('added')), { once: true }); fire(); console.log('again'); fire(); });
scene('added by an earlier', (target, add, fire) => { add(() => add(say('added'))); add(say('last')); fire(); });
scene('removed', (target, add, fire) => { const b = say('b'); add(() => target.removeEventListener('x', b)); add(b); add(say('c')); fire(); });
scene('stopped', (target, add, fire) => { add((e) => { e.stopImmediatePropagation(); console.log(e.cancelBubble); }); add(say('passive'), { passive: true }); add(say('b')); fire(); });
scene('cancelled', (target, add, fire) => { add((e) => e.preventDefault()); console.log(fire(), fire({ cancelable: true })); });
scene('passive', (target, add, fire) => { add((e) => e.preventDefault(), { passive: true }); console.log(fire({ cancelable: true })); });
scene('signal', (target, add, fire) => { const c = new AbortController(); add(say('a'), { signal: c.signal }); fire(); c.abort(); add(say('b'), { signal: c.signal }); fire(); });
scene('leak', (target, add) => { events.setMaxListeners(1, target); add(say(1)); add(say(2)); add(say(3)); add(null); });
scene('checks', (target, add) => {
  add((e) => attempt(() => target.dispatchEvent(e)));
  [() => target.dispatchEvent(new Event('x')), () => add(), () => add(1), () => add(say(1), 'once'), () => add(say(1), { signal: {} }),
    () => target.dispatchEvent(), () => target.dispatchEvent({ type: 'x' }), () => new Event(), () => new Event('x', 1),
    () => target.dispatchEvent.call({}, 1), () => [Event.AT_TARGET, new Event(1, { bubbles: 1 }).bubbles, Object.keys(Event)]].forEach(attempt);
  if (typeof CustomEvent === 'function') {
    console.log(new CustomEvent('x').detail, new CustomEvent('x', { detail: { a: 1 } }).detail);
    console.log(require('util').inspect(new CustomEvent('x')).replace(/\s+/g, ' ').replace(/[\d.]+/, 'T'));
  }
});
scene('failures', (target, add, fire) => {
  let turn = Promise.resolve();
  for (let i = 1; i <= 4; i++) turn = turn.then(() => process.nextTick(console.log, 'tick of turn', i));
  add({ handleEvent() { throw 'object'; } });
  add({ async handleEvent() { throw 'async object'; } });
  add(async () => { throw 'async function'; });
  add(() => { throw 'function'; });
  add({ name: 'own this', handleEvent() { console.log(this.name); } });
  add({});
  fire();
});
