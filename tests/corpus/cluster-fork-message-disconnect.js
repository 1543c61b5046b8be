// A worker's whole life, as the primary hears it.
const cluster = require('cluster');
if (cluster.isMaster) {
  const worker = cluster.fork({ GREETING: 'hello' });
  for (const event of ['setup', 'fork', 'online']) cluster.on(event, () => console.log(event, worker.state));
  worker.on('message', (message) => {
    console.log('message', JSON.stringify(message));
    if (message.echo) worker.disconnect();
    else worker.send({ when: new Date(0) });
  });
  const ends = [];
  worker.on('disconnect', () => ends.push('disconnect'));
  worker.on('exit', (code, signal) => ends.push(`exit ${code} ${signal} ${worker.exitedAfterDisconnect}`));
  process.on('exit', () => console.log(ends.sort().join(', '), Object.keys(cluster.workers).length));
  console.log('forked', worker.id, worker.isConnected());
} else {
  process.send([process.env.GREETING, cluster.worker.id, cluster.isWorker]);
  process.on('message', (echo) => process.send({ echo }));
}
