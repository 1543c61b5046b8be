// What takes time: back pressure, idle timeouts, and noDelay.
const net = require('net');

function pair(onServer, onClient) {
  return new Promise((resolve) => {
    const server = net.createServer((socket) => {
      server.close(resolve);
      onServer(socket);
    });
    server.listen(0, '127.0.0.1', () => onClient(net.connect(server.address().port, '127.0.0.1')));
  });
}

let reader;
const backPressure = () =>
  pair(
    (socket) => (reader = socket),
    (client) =>
      client.resume().on('connect', () => {
        let total = 0;
        console.log('accepted', client.write(Buffer.alloc(20e6), () => console.log('written')));
        client.on('drain', () => (console.log('drain'), client.end()));
        setTimeout(() => {
          console.log('still waiting', client.writableLength);
          reader.on('data', (chunk) => (total += chunk.length)).on('end', () => console.log('read', total));
        }, 20);
      }),
  );

const idle = () =>
  pair(
    (socket) => socket.resume(),
    (client) => {
      client.setTimeout(5, () => console.log('cancelled')).setTimeout(0).removeAllListeners('timeout');
      client.on('connect', () =>
        client.resume().setTimeout(10, () => {
          console.log('idle, and still', client.readyState, client.timeout);
          client.end();
        }),
      );
    },
  );

// After one exchange, Nagle's algorithm would hold the second write back.
const noDelay = () =>
  pair(
    (socket) =>
      socket.on('data', (chunk) => {
        console.log('server got', String(chunk));
        if (String(chunk) === 'a') socket.write('-');
        if (String(chunk).endsWith('c')) socket.end();
      }),
    (client) => {
      client.setNoDelay().write('a');
      client.on('data', () => client.write('b') && client.write('c'));
    },
  );

backPressure().then(idle).then(noDelay);
