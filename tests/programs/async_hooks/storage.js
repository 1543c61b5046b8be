const { AsyncLocalStorage, AsyncResource } = require('async_hooks');
const crypto = require('crypto');
const { EventEmitter, EventEmitterAsyncResource } = require('events');
const fs = require('fs');
const timers = require('timers/promises');

const storage = new AsyncLocalStorage();
const other = new AsyncLocalStorage({ name: 'other', defaultValue: 'default' });
const seen = [];
const note = (where) => () => void seen.push(`${where}: ${storage.getStore()} ${other.getStore()}`);
process.on('exit', () => console.log(seen.sort().join('\n')));

function schedule(name) {
  setTimeout(note(`${name} timeout`), 1);
  setImmediate(note(`${name} immediate`));
  process.nextTick(note(`${name} tick`));
  queueMicrotask(note(`${name} microtask`));
  Promise.resolve().then(note(`${name} promise`));
  Promise.resolve({ then: note(`${name} thenable`) });
  timers.setTimeout(1).then(note(`${name} sleep`));
  fs.readFile(__filename, note(`${name} readFile`));
  fs.promises.stat(__filename).then(note(`${name} stat`));
  crypto.randomBytes(1, note(`${name} randomBytes`));
  AbortSignal.timeout(1).onabort = note(`${name} signal`);
}
setTimeout(() => {}, 30);
schedule('before');
for (const name of ['a', 'b']) storage.run(name, schedule, name);
storage.run('c', () => other.run('inner', () => storage.exit(schedule, 'exited')));

storage.run('async', async () => {
  await null;
  storage.enterWith('entered');
  await timers.setImmediate();
  note('after enterWith')();
});
let rounds = 0;
const interval = storage.run('interval', setInterval, () => {
  note(`round ${rounds}`)();
  storage.enterWith('changed');
  if (++rounds === 2) clearInterval(interval);
}, 1);
const revived = storage.run('first', setTimeout, note('revived'), 1);
storage.run('second', setTimeout, () => revived.refresh(), 10);

const made = storage.run('maker', () => ({
  resource: new AsyncResource('thing'),
  bound: AsyncLocalStorage.bind(function (a, b) { return [this, a, b, storage.getStore()]; }),
  snapshot: AsyncLocalStorage.snapshot(),
  keeper: new EventEmitterAsyncResource({ name: 'keeper' }).on('event', note('resource emitter')),
  plain: new EventEmitter().on('event', note('plain emitter')),
}));
storage.run('user', () => {
  made.resource.runInAsyncScope(note('resource'));
  made.snapshot(note('snapshot'));
  console.log(made.bound.call({ self: 1 }, 2, 3), made.bound.length, other.name);
  console.log(made.keeper.emit('event'), made.plain.emit('event'), made.keeper.asyncResource.eventEmitter === made.keeper);
  storage.disable();
  note('disabled')();
});
for (const action of [() => new AsyncResource(), () => new AsyncResource('a', -2), () => made.resource.bind(1), () => new EventEmitterAsyncResource()]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

process.on('uncaughtException', note('uncaught')).on('unhandledRejection', note('unhandled'));
storage.run('rejecter', () => Promise.reject(new Error('lost')));
storage.run('thrower', setTimeout, () => { throw new Error('thrown'); }, 20);
storage.enterWith('main');
