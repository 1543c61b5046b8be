// Since Node 20, a listener that throws loses the rest of the batch.
process.on('uncaughtException', (error) => console.log('caught', error.message));
process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  if (reason === 1) throw new Error('boom');
});
Promise.reject(1);
Promise.reject(2);
setImmediate(() => console.log('immediate'));
