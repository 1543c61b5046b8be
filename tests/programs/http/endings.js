// Exchanges that do not end well: aborts, timeouts, and servers that close.
const http = require('http');
const { scene, textOf, when } = require('./_helpers');

const watched = (log, req) => log.events(req, 'req', 'socket abort error close timeout');
const watchServer = (log, req, res) => {
  log.events(req, 'req', 'aborted error close');
  log.events(res, 'res', 'finish close');
};

(async () => {
  const stops = {
    abort: (req) => req.abort(),
    destroy: (req) => req.destroy(),
    'destroy with an error': (req) => req.destroy(new Error('mine')),
    signal: (req, controller) => controller.abort(),
  };
  for (const [name, stop] of Object.entries(stops)) {
    for (const moment of ['at once', 'while waiting', 'in the body']) {
      await scene(`${name} ${moment}`, async ({ server, c, s, to }) => {
        const controller = new AbortController();
        const req = watched(c, http.get({ ...to, signal: controller.signal }));
        const halt = () => stop(req, controller);
        server.on('request', (incoming, res) => {
          watchServer(s, incoming, res);
          if (moment === 'while waiting') halt();
          else res.write('part');
        });
        req.on('response', (res) => c.events(res, 'res', 'aborted error end close').once('data', halt));
        if (moment === 'at once') halt();
        await when(req, 'close');
      });
    }
  }

  for (const hasBegun of [false, true]) {
    await scene(`the server hangs up, begun ${hasBegun}`, async ({ server, c, s, to }) => {
      server.on('request', (req, res) => {
        watchServer(s, req, res);
        if (hasBegun) res.write('part', () => server.closeAllConnections());
        else res.destroy();
      });
      const req = watched(c, http.get(to, (res) => c.events(res, 'res', 'data aborted error end close')));
      await when(req, 'close');
    });
  }

  await scene('client timeout', async ({ c, to }) => {
    const req = watched(c, http.get({ ...to, timeout: 100 }));
    await when(req.on('timeout', () => req.destroy()), 'close');
  });

  await scene('server timeout', async ({ server, c, s, to }) => {
    server.on('request', (req, res) => res.setTimeout(10, () => (s('timeout'), res.end('too slow'))));
    c(await textOf(await when(http.get(to), 'response')));
  });

  const hasty = { keepAliveTimeout: 10, keepAliveTimeoutBuffer: 0, requestTimeout: 300, connectionsCheckingInterval: 20 };
  await scene(
    'idle and slow clients',
    async ({ server, c, raw }) => {
      server.on('request', (req, res) => res.end());
      c(await raw('GET / HTTP/1.1\r\nHost: x\r\n\r\n'), await raw('GET / HT'));
    },
    hasty,
  );

  await scene('close ends idle connections, then a refusal', async ({ server, c, to }) => {
    server.on('request', (req, res) => res.end());
    const res = await when(http.get(to), 'response');
    const closed = when(res.socket, 'close');
    await textOf(res);
    res.req.socket.ref();
    server.close();
    await closed;
    const refused = c.events(http.get(to), 'req', 'socket close').on('error', (error) => c(error.code));
    await when(refused, 'close');
  });

  await scene('a malformed response', async ({ server, c, to }) => {
    server.on('request', (req) => req.socket.end('HTTP/1.1 two hundred\r\n\r\n'));
    await when(watched(c, http.get(to)), 'close');
  });
})();
