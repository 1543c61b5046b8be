// What a worker throws reaches the parent with its own properties, and then the worker exits with 1.
const { Worker } = require('worker_threads');
const code = `setTimeout(() => { throw Object.assign(new RangeError('too far'), { code: 'FAR' }); }, 1);`;
new Worker(code, { eval: true })
  .on('online', () => console.log('online'))
  .on('error', (error) => console.log(error instanceof RangeError, error.message, error.code))
  .on('exit', (code) => console.log('exit', code));
