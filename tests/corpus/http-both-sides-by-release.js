// A chunked exchange on a kept connection, then an abort. Each side logs for itself, since the two race.
const http = require('http');
const logs = { client: [], server: [] };
const watch = (side, name, emitter, types) => {
  for (const type of types.split(' ')) {
    emitter.on(type, (value) => {
      logs[side].push(`${name} ${type}${type === 'data' ? ` ${value}` : ''}`);
      process.nextTick(() => logs[side].push('tick'));
      Promise.resolve().then(() => logs[side].push('promise'));
    });
  }
  return emitter;
};
const server = http.createServer((req, res) => {
  logs.server.push(`request ${req.url} ${req.headers.connection}`);
  watch('server', 'req', req, 'data end aborted close');
  watch('server', 'res', res, 'finish close');
  req.on('end', () => {
    res.write('a');
    res.write('b');
    if (req.url === '/whole') res.end('c');
  });
});
server.listen(0, '127.0.0.1', () => {
  const agent = new http.Agent({ keepAlive: true });
  const send = (path, onResponse) => {
    const req = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST', path, agent });
    watch('client', 'req', req, 'socket finish response abort close');
    req.on('response', (res) => onResponse(req, watch('client', 'res', res, 'data end aborted close')));
    req.write('1');
    req.end('2');
  };
  send('/whole', (_, res) =>
    res.on('end', () => setImmediate(send, '/cut', (req) => setImmediate(() => (req.abort(), server.close())))),
  );
});
process.on('exit', () => {
  for (const side of ['client', 'server']) console.log(`${side}: ${logs[side].join(', ')}`);
});
