// No exit event follows a throw in the handler itself.
process.on('exit', () => console.log('exit'));
process.on('uncaughtException', () => { console.log('handler'); throw new Error('again'); });
throw new Error('boom');
