// 'error' events, rejections of async listeners, the leak warning and argument checks.
const EventEmitter = require('events');
const attempt = (fn) => { try { console.log('returned', fn()); } catch (e) { console.log(e.name, e.code, e.message, e.context); } };
let turn = Promise.resolve();
for (let i = 1; i <= 4; i++) turn = turn.then(() => { console.log('turn', i); process.nextTick(console.log, 'tick', i); });
process.on('warning', (w) => console.log(w.name, w.message, w.type, w.count, Object.keys(w)));

const e = new EventEmitter();
for (const value of [new RangeError('plain'), 'text', { a: 1 }, undefined]) attempt(() => e.emit('error', value));
attempt(() => e.on('x'));
attempt(() => e.once('x', {}));
attempt(() => e.off('x', 'f'));
for (const most of [-1, NaN, '3']) attempt(() => e.setMaxListeners(most));
attempt(() => (EventEmitter.defaultMaxListeners = -1));
e.setMaxListeners(2);
for (let i = 0; i < 5; i++) e.on('many', () => {});

if (EventEmitter.errorMonitor) {
  e.on(EventEmitter.errorMonitor, (error) => console.log('monitor', error.message));
  attempt(() => e.emit('error', new Error('watched')));
  attempt(() => new EventEmitter({ captureRejections: 1 }));
  attempt(() => EventEmitter.setMaxListeners(1, {}));
  attempt(() => EventEmitter.getEventListeners({}, 'x'));

  const capturing = new EventEmitter({ captureRejections: true });
  capturing.on('x', async () => { throw new Error('at once'); });
  capturing.once('x', async () => { await null; throw new Error('later'); });
  capturing.on('x', () => ({ then: (_, fail) => fail(new Error('thenable')) }));
  capturing.on('error', (error) => console.log('captured', error.message));
  capturing.emit('x');

  EventEmitter.captureRejections = true;
  class Handles extends EventEmitter {
    [Symbol.for('nodejs.rejection')](error, ...rest) { console.log('own handler', error, rest); }
  }
  new Handles().on('y', () => Promise.reject('no')).emit('y', 1, 2);
}
setImmediate(() => new EventEmitter().emit('error', new Error('fatal')));
