// A reply that takes 20 ms has a 25 ms deadline.
const net = require('net');
const server = net.createServer((socket) => socket.once('data', () => setTimeout(() => socket.end('pong'), 20)));
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    const timedOut = new Promise((resolve) => setTimeout(resolve, 25, 'BAD'));
    const answered = new Promise((resolve) => client.once('data', () => resolve('ok')));
    client.write('ping');
    Promise.race([timedOut, answered]).then(console.log);
    server.close();
  });
});
