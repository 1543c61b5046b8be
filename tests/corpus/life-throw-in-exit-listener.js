// A throw in an exit listener ends the process with the code that it had.
process.exitCode = 3;
process.on('exit', () => { console.log('first'); throw new Error('boom'); });
process.on('exit', () => console.log('second'));
