// Adding, removing and emitting, including changes made while an emit is under way.
const EventEmitter = require('events');
const util = require('util');
const log = (name) => function named(...args) { console.log(name, this instanceof EventEmitter, args); };

const e = new EventEmitter();
console.log(e, e.emit('nothing'), e.eventNames(), e.getMaxListeners());
const [a, b, c] = ['a', 'b', 'c'].map(log);
e.on('x', a).once('x', b).prependListener('x', c).prependOnceListener('x', a);
console.log(e.listenerCount('x'), e.listenerCount('x', a), e.listeners('x'), e.rawListeners('x')[0].listener === a);
e.emit('x', 1, 2);
e.emit('x');
console.log(e);

e.on('y', () => { console.log('first'); e.off('y', b); e.on('y', c); }).on('y', b);
e.emit('y');
e.emit('y');

e.once('again', () => { console.log('outer'); e.emit('again'); }).once('again', log('inner'));
e.emit('again');

const watched = new EventEmitter();
watched.on('removeListener', (type, fn) => console.log('removed', type, fn === a, fn === b, watched.listenerCount(type)));
watched.once('newListener', (type) => { console.log('new', type, watched.listenerCount(type)); watched.on(type, c); });
watched.once('z', a).on('z', b).once(Symbol.for('s'), a).on(7, a);
console.log(watched.eventNames());
watched.emit('z');
watched.off('z', () => {}).off('none', a);
watched.removeAllListeners(undefined);
watched.removeAllListeners();
console.log(watched.eventNames(), watched._eventsCount);

function Old() { EventEmitter.call(this); this.field = 1; }
util.inherits(Old, EventEmitter);
console.log(new Old().on('q', a), Old.super_ === EventEmitter, Old);

function Forgetful() {}
Forgetful.prototype = Object.create(EventEmitter.prototype);
const mixin = Object.assign({}, EventEmitter.prototype);
for (const emitter of [new Forgetful(), mixin]) {
  console.log(emitter.emit('q'), emitter.listeners('q'), emitter.eventNames(), emitter.on('q', a).emit('q', 1));
}
console.log(new Forgetful().listenerCount('q'), EventEmitter.listenerCount(mixin, 'q'), Object.keys(EventEmitter.prototype).sort());

const shaped = Object.create(EventEmitter.prototype);
shaped._events = { data: undefined, end: undefined };
EventEmitter.call(shaped);
console.log(shaped.on('end', a).on('data', a).off('end', a).eventNames(), shaped);
