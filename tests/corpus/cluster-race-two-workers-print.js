// Each process prints for itself.
const cluster = require('cluster');
if (cluster.isMaster) {
  cluster.fork();
  cluster.fork();
} else {
  console.log('worker', cluster.worker.id);
  process.exit();
}
