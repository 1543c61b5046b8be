// Two fetches in a row, with the loop's turns counted by immediates once a connection is there to reuse.
const http = require('http');
const sockets = [];
const server = http.createServer((req, res) => {
  console.log('request', req.url, 'on connection', sockets.indexOf(req.socket));
  res.end('ok');
});
server.on('connection', (socket) => sockets.push(socket));
server.listen(0, '127.0.0.1', async () => {
  const url = `http://127.0.0.1:${server.address().port}`;
  await (await fetch(`${url}/warm`)).text();
  await new Promise((resolve) => setTimeout(resolve, 20));
  const count = (turn) => setImmediate(() => (console.log('immediate', turn), turn < 4 && count(turn + 1)));
  count(1);
  const response = await fetch(`${url}/reused`);
  console.log('response');
  process.nextTick(() => console.log('tick'));
  console.log('text', await response.text());
  await new Promise((resolve) => setTimeout(resolve, 20));
  server.close();
  server.closeAllConnections();
});
