// A handled throw in the main script is followed by a checkpoint, except in Node 10.
const spin = (ms) => { const end = Date.now() + ms; while (Date.now() < end); };
const say = (text) => () => console.log(text);
const queueBoth = (name) => { process.nextTick(say(name + ' tick')); Promise.resolve().then(say(name + ' promise')); };
process.on('uncaughtException', (error) => console.log('caught', error.message));
setTimeout(say('timer'), 1);
queueBoth('main');
spin(4);
throw new Error('boom');
