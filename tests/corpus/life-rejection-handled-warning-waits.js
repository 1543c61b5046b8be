// Node 10 ends the checkpoint after rejectionHandled, so the listener's tick waits for the next one.
const say = (text) => () => console.log(text);
process.on('unhandledRejection', () => {});
process.on('rejectionHandled', () => process.nextTick(say('tick')));
const late = Promise.reject(1);
setImmediate(() => { late.catch(() => {}); setImmediate(say('immediate')); });
