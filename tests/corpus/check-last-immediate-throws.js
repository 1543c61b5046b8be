// After the last immediate of a batch throws, Node 11+ starts the next batch in the same phase.
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const say = (text) => () => console.log(text);
const queueBoth = (name) => { process.nextTick(say(name + ' tick')); Promise.resolve().then(say(name + ' promise')); };
process.on('uncaughtException', (error) => console.log('caught', error.message));
setImmediate(() => {
  setImmediate(say('next batch'));
  setTimeout(say('timer'), 1);
  spin(4);
  queueBoth('thrower');
  throw new Error('boom');
});
