// A worker goes on when its primary exits, until it finds the channel closed.
const cluster = require('cluster');
if (cluster.isMaster) {
  cluster.fork().on('message', () => {
    console.log('primary exits');
    process.exit(3);
  });
} else {
  process.on('exit', (code) => console.log('worker exits', code));
  setInterval(() => {}, 1000);
  process.send('ready');
}
