// The bytes that a server sends, for requests that are sent as bytes.
const { attempt, scene, textOf } = require('./_helpers');

const get = (path, more = 'Connection: close\r\n') => `GET ${path} HTTP/1.1\r\nHost: x\r\n${more}\r\n`;
const answers = {
  '/plain': (res) => res.end('héllo'),
  '/head-first': (res) => res.writeHead(201, 'Made', { 'X-A': [1, 2] }).end('x'),
  '/merged': (res) => res.setHeader('A', '1').appendHeader('a', '2').writeHead(200, { B: 3 }).end(),
  '/list': (res) => res.writeHead(200, ['A', '1', 'A', '2']).end(),
  '/empty': (res) => res.writeHead(204).end('dropped'),
  '/unframed': (res) => (res.removeHeader('transfer-encoding'), res.removeHeader('date'), res.write('a'), res.end('b')),
  '/trailers': (res) => (res.setHeader('Trailer', 'Sum'), res.write('a'), res.addTrailers({ Sum: 1 }), res.end()),
  '/corked': (res) => (res.flushHeaders(), res.cork(), res.write('a'), res.write('b'), res.uncork(), res.end()),
  '/hints': (res) => (res.writeEarlyHints({ link: ['</a>; rel=preload'] }), res.writeProcessing(), res.end()),
};

(async () => {
  await scene('framing', async ({ server, c, raw }) => {
    server.on('request', (req, res) => answers[req.url](res));
    for (const path of Object.keys(answers)) c(path, await raw(get(path)));
    c(await raw('HEAD /plain HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n'));
    c(await raw('GET /head-first HTTP/1.0\r\n\r\n'));
  });

  await scene('pipelining', async ({ server, c, s, raw }) => {
    server.on('request', (req, res) => {
      s.probe(req.url, res.socket !== null);
      s.events(res, req.url, 'socket finish close');
      if (req.url === '/1') setImmediate(() => res.end('1'));
      else res.end(req.url);
    });
    c(await raw(get('/1', '') + get('/2', '') + get('/3')));
  });

  await scene('incoming headers', async ({ server, s, raw }) => {
    server.on('request', async (req, res) => {
      s(req.httpVersion, req.headers, req.headersDistinct.a, req.rawHeaders.length, await textOf(req), req.trailers);
      res.end();
    });
    const twice = 'A: 1\r\na:  2 \r\nEmpty:\r\nCookie: a\r\nCookie: b\r\nAge: 1\r\nAge: 2\r\nSet-Cookie: c\r\n';
    await raw(`${get('/', `${twice}Connection: close\r\nTransfer-Encoding: chunked\r\n`)}2\r\nhi\r\n0\r\nT: 1\r\n\r\n`);
  });

  await scene('bad requests', async ({ server, c, s, raw }) => {
    const bad = ['nonsense\r\n\r\n', get('/', 'Bad Name: 1\r\n'), get('/', `Big: ${'x'.repeat(17000)}\r\n`)];
    for (const text of [...bad, 'GET / HTTP/1.1\r\n\r\n', get('/', 'Expect: x\r\nConnection: close\r\n')]) c(await raw(text));
    server.on('clientError', (error, socket) => (s(error, error.bytesParsed), socket.destroy()));
    for (const text of bad.slice(0, 2)) c(await raw(text));
  });

  await scene('a limit on requests', async ({ server, c, s, raw }) => {
    server.maxRequestsPerSocket = 2;
    server.on('request', (req, res) => res.end()).on('dropRequest', (req) => s('dropped', req.url));
    c(await raw(get('/1', '') + get('/2', '') + get('/3')));
  });

  await scene('misuse', async ({ server, s, raw }) => {
    server.on('request', (req, res) => {
      s.events(res, 'res', 'error finish close');
      const before = [() => res.setHeader('a b', 1), () => res.setHeader('a', '\n'), () => res.setHeader('a')];
      for (const action of [...before, () => res.writeHead(99), () => res.write(1), () => res.write(null)]) s(attempt(action));
      res.end('done');
      s(res.headersSent, res.writableEnded, res.writableFinished);
      for (const action of [() => res.setHeader('a', 1), () => res.writeHead(200)]) s(attempt(action));
      res.write('more', (error) => s('write callback', error));
      res.end((error) => s('end callback', error));
    });
    await raw(get('/'));
  });
})();
