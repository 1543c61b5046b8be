// Node 18 to 24 have a checkpoint on entering the check phase.
const say = (text) => () => console.log(text);
const queueBoth = (name) => { process.nextTick(say(name + ' tick')); Promise.resolve().then(say(name + ' promise')); };
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(() => require('fs').stat('.', () => {
  setImmediate(say('immediate'));
  queueBoth('thrower');
  throw new Error('boom');
}), 40);
