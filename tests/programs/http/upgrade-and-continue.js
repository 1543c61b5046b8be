const http = require('http');
const { scene, textOf, when } = require('./_helpers');

(async () => {
  const headers = { Connection: 'Upgrade', Upgrade: 'echo' };
  for (const [event, options, reply] of [
    ['upgrade', { headers }, '101 Switching\r\nConnection: Upgrade\r\nUpgrade: echo'],
    ['connect', { method: 'CONNECT', path: 'example.test:80' }, '200 OK'],
  ]) {
    await scene(event, async ({ server, c, s, to }) => {
      server.on(event, (req, socket, head) => {
        s.probe(event, req.url, req.complete, head.length);
        socket.write(`HTTP/1.1 ${reply}\r\n\r\nfirst`);
        socket.pipe(socket);
      });
      const req = c.events(http.request({ ...to, ...options }).end(), 'req', 'response close');
      await new Promise((resolve) =>
        req.on(event, (res, socket, head) => {
          c.probe(event, res.statusCode, `${head}`);
          c.events(socket, 'socket', 'data').end('echoed').on('close', resolve);
        }),
      );
    });
  }

  await scene('an upgrade that nobody wants', async ({ server, c, to }) => {
    server.on('request', (req, res) => res.end(`plain ${req.upgrade}`));
    c(await textOf(await when(http.get({ ...to, headers }), 'response')));
  });

  for (const checks of [false, true]) {
    await scene(`100-continue, checked ${checks}`, async ({ server, c, s, to }) => {
      const echo = async (req, res) => res.end(await textOf(req));
      server.on('request', (req, res) => (s.probe('request'), echo(req, res)));
      if (checks) server.on('checkContinue', (req, res) => (s.probe('check'), res.writeContinue(), echo(req, res)));
      const req = http.request({ ...to, method: 'POST', headers: { Expect: '100-continue' } });
      c.events(req, 'req', 'continue information finish response').on('continue', () => req.end('body'));
      c(await textOf(await when(req, 'response')));
    });
  }
})();
