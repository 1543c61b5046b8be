// Node 10 stops an interval that throws.
process.on('uncaughtException', (error) => console.log('caught', error.message));
let rounds = 0;
const interval = setInterval(() => {
  if (++rounds === 3) clearInterval(interval);
  throw new Error('round ' + rounds);
}, 2);
