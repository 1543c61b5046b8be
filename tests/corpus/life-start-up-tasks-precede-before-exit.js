// V8's start-up tasks have run before beforeExit, so their checkpoints cannot drain what a later throw strands.
const say = (text) => () => console.log(text);
const fail = () => { throw new Error('boom'); };
process.on('uncaughtException', say('caught'));
process.once('beforeExit', () => {
  setImmediate(say('immediate'));
  process.nextTick(fail);
  process.nextTick(fail);
  process.nextTick(say('tick'));
});
