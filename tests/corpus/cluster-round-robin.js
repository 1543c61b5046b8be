// The primary hands each connection to the worker that has been free longest.
const cluster = require('cluster');
const net = require('net');
if (cluster.isMaster) {
  const ask = (port, left) => {
    if (left === 0) return cluster.disconnect(() => console.log('all gone'));
    net.connect(port, '127.0.0.1').on('data', (data) => {
      console.log(`${data}`);
      setTimeout(ask, 30, port, left - 1);
    });
  };
  cluster.fork().on('listening', (first) => {
    cluster.fork().on('listening', ({ port, address, addressType }) => {
      console.log('one port:', port === first.port, address, addressType);
      ask(port, 3);
    });
  });
} else {
  net.createServer((socket) => socket.end(`worker ${cluster.worker.id}`)).listen(0, '127.0.0.1');
}
