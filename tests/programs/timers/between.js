// What runs between two timers that are due together.
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage();
process.on('uncaughtException', (error) => console.log('caught', error.message));

const due = (name, action = () => {}) =>
  setTimeout(() => {
    console.log(name, storage.getStore());
    Promise.resolve().then(() => console.log(name, 'microtask', storage.getStore()));
    action();
  }, 5);
const fail = (what) => () => {
  throw new Error(what);
};

storage.run('first', due, 'a', () => process.nextTick(fail('tick')));
due('b', fail('timer'));
storage.run('third', due, 'c', () => process.nextTick(() => clearTimeout(cleared)));
const cleared = due('never');
due('d', () => Promise.reject(new Error('rejection')));
due('e', () => process.nextTick(process.exit, 3));
due('never');
for (const end = Date.now() + 20; Date.now() < end; );
