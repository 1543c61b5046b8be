// AbortController, the signals made by abort, timeout and any, and DOMException.
const events = require('events');
const util = require('util');
const attempt = (fn) => { try { console.log('returned', fn()); } catch (e) { console.log(e.name, e.code, e.message, e instanceof DOMException); } };
let turn = Promise.resolve();
for (let i = 1; i <= 4; i++) turn = turn.then(() => console.log('turn', i));

const controller = new AbortController();
const { signal } = controller;
console.log(controller, signal.reason, signal.onabort, [[[signal]]], `${signal}`, Object.keys(AbortSignal.prototype));
signal.onabort = () => console.log('replaced');
signal.addEventListener('abort', (e) => console.log('listener', e.type, e.isTrusted, signal.aborted));
signal.onabort = function () { console.log('handler', this === signal); };
util.aborted(signal, {}).then((e) => console.log('util.aborted', e.type));
controller.abort();
controller.abort('twice');
util.aborted(signal, {}).then((e) => console.log('util.aborted already', e));
util.aborted(signal).catch((e) => console.log(e.message));
[() => signal.throwIfAborted(), () => AbortSignal.abort(null).reason, () => new AbortSignal(), () => AbortSignal.timeout(-1),
  () => AbortSignal.timeout(1.5), () => AbortSignal.timeout('1')].forEach(attempt);

if (AbortSignal.any) {
  const [a, b] = [new AbortController(), new AbortController()];
  const first = AbortSignal.any([b.signal, a.signal]);
  const nested = AbortSignal.any([first]);
  const unheard = AbortSignal.any([b.signal, a.signal]);
  nested.onabort = () => console.log('nested', nested.reason);
  first.onabort = () => console.log('first', nested.aborted);
  a.signal.onabort = () => console.log('source', first.aborted);
  a.abort('a');
  b.abort('b');
  console.log(unheard.reason, AbortSignal.any([b.signal, a.signal]).reason, AbortSignal.any([]).aborted);
  attempt(() => AbortSignal.any([{}]));

  const c = new AbortController();
  events.addAbortListener(c.signal, () => console.log('disposed'))[Symbol.dispose]();
  events.addAbortListener(c.signal, (e) => console.log('kept', e.type));
  c.abort();
  events.addAbortListener(c.signal, (e) => console.log('late', e));
  console.log(events.getMaxListeners(c.signal));
}

const timeout = AbortSignal.timeout(10);
timeout.onabort = () => attempt(() => timeout.throwIfAborted());
AbortSignal.timeout(5000).onabort = () => console.log('does not hold the loop');
setTimeout(() => console.log('timer', timeout.aborted), 60);

const exception = new DOMException('text', { name: 'NotFoundError', cause: 1 });
console.log(exception.code, exception.cause, `${exception}`, exception.stack.split('\n')[0], exception instanceof Error);
console.log(new DOMException().name, new DOMException('', 'ValidationError').code, DOMException.DATA_CLONE_ERR, Object.keys(exception));
Error.stackTraceLimit = 0;
console.log(new DOMException('bare', 'AbortError'), JSON.stringify(exception));
