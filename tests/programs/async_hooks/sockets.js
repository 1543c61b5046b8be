const { AsyncLocalStorage } = require('async_hooks');
const net = require('net');

const storage = new AsyncLocalStorage();
const seen = new Set();
const note = (where) => () => void seen.add(`${where}: ${storage.getStore()}`);
process.on('exit', () => console.log([...seen].sort().join('\n')));

const server = net.createServer((socket) => {
  note('connection')();
  for (const event of ['data', 'end', 'close']) socket.on(event, note(`server ${event}`));
  socket.once('data', () => storage.run('reply', () => socket.end('pong', note('replied'))));
  server.close();
});
storage.run('listener', () => server.listen(0, '127.0.0.1', note('listening')));
server.on('listening', () => {
  const client = storage.run('client', () => net.connect(server.address().port, '127.0.0.1'));
  for (const event of ['connect', 'data', 'end', 'close']) client.on(event, note(`client ${event}`));
  client.on('connect', () => storage.run('writer', () => client.write('ping', note('written'))));
});
