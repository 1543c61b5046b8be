// A signal ends a worker unless it listens for it, and a throw ends only that worker.
const cluster = require('cluster');
if (cluster.isMaster) {
  const fates = ['killed', 'graceful', 'throws'];
  const next = () => fates.length > 0 && cluster.fork({ FATE: fates.shift() });
  cluster.on('message', (worker) => worker.process.kill());
  cluster.on('exit', (worker, code, signal) => {
    console.log('exit', worker.id, code, signal, worker.isDead());
    next();
  });
  next();
} else if (process.env.FATE === 'throws') {
  throw new Error('on purpose');
} else {
  if (process.env.FATE === 'graceful') {
    process.on('SIGTERM', (name) => {
      console.log('caught', name);
      process.exit(5);
    });
  }
  process.send('ready');
}
