const { AsyncLocalStorage } = require('async_hooks');
const dc = require('diagnostics_channel');

process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const channel = dc.channel('app');
const storage = new AsyncLocalStorage();
const once = (message, name) => console.log('once', message, name, channel.unsubscribe(once));
console.log(channel === dc.channel('app'), channel instanceof dc.Channel, dc.hasSubscribers('app'), dc.channel('http.server.request.start').hasSubscribers);
channel.subscribe(once);
dc.subscribe('app', (message) => {
  throw new Error(`${message} in ${storage.getStore()}`);
});
channel.publish(1);
channel.bindStore(storage, (message) => message * 10);
console.log(channel.runStores(2, (extra) => [storage.getStore(), extra], null, 'extra'));
console.log(channel.unbindStore(storage), channel.unbindStore(storage), dc.unsubscribe('app', once));
for (const action of [() => dc.channel(1), () => channel.subscribe(), () => dc.tracingChannel(1), () => dc.tracingChannel({ start: {} })]) {
  try {
    action();
  } catch (error) {
    console.log(error.code, error.message);
  }
}

const tracing = dc.tracingChannel('job');
const subscribers = {};
for (const stage of ['start', 'end', 'asyncStart', 'asyncEnd', 'error'])
  subscribers[stage] = (story, name) => console.log(name, story, storage.getStore());
console.log(tracing.hasSubscribers, tracing.traceSync(() => 'unheard'));
tracing.subscribe(subscribers);
tracing.start.bindStore(storage, ({ id }) => id);
console.log(tracing.traceSync((a, b) => a + b, { id: 'sync' }, null, 1, 2));
tracing.tracePromise(async () => 'kept', { id: 'fulfils' }).then(console.log);
tracing.tracePromise(() => Promise.reject('broken'), { id: 'rejects' }).catch(console.log);
tracing.traceCallback((done) => setImmediate(done, null, 'answer'), 0, { id: 'callback' }, null, (...answer) => {
  console.log(answer, tracing.unsubscribe(subscribers), tracing.unsubscribe(subscribers));
});
(async () => {
  for (let turn = 1; turn < 6; turn++) console.log('turn', await turn);
})();
