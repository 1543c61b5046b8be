// Reuse of connections, and the queue behind maxSockets.
const http = require('http');
const { attempt, scene, textOf, when } = require('./_helpers');

const count = (lists) => Object.values(lists).flat().length;

(async () => {
  for (const options of [{ maxSockets: 1 }, { maxSockets: 1, keepAlive: true }, { maxTotalSockets: 1 }]) {
    await scene(`queue ${JSON.stringify(options)}`, async ({ server, c, s, to }) => {
      server.on('connection', () => s('connection'));
      server.on('request', (req, res) => (s(req.url, req.headers.connection), res.end(req.url)));
      const agent = new http.Agent(options);
      const requests = ['/a', '/b', '/c'].map((path) =>
        c.events(http.get({ ...to, agent, path }, (res) => c.events(res, path, 'data end')), path, 'socket finish'),
      );
      c(count(agent.sockets), count(agent.requests));
      await Promise.all(requests.map((req) => when(req, 'close')));
      agent.destroy();
    });
  }

  await scene('the global agent', async ({ server, c, s, url }) => {
    server.on('connection', () => s('connection'));
    server.on('request', (req, res) => (s(req.url, req.headers.authorization), res.end('ok')));
    for (const target of [`${url}/a?b=1`, new URL(url.replace('//', '//me:pw@'))]) {
      const req = http.get(target);
      c(await textOf(await when(req, 'response')), req.reusedSocket, count(http.globalAgent.freeSockets));
    }
    http.globalAgent.destroy();
  });

  await scene('a large body both ways', async ({ server, c, to }) => {
    server.on('request', (req, res) => req.pipe(res));
    const req = http.request({ ...to, method: 'PUT' });
    const reply = when(req, 'response').then(textOf);
    for (let round = 0; round < 20; round++) if (!req.write('x'.repeat(100_000))) await when(req, 'drain');
    req.end();
    c((await reply).length);
  });

  for (const options of [{ path: '/a b' }, { method: 'a b' }, { protocol: 'https:' }, { agent: 1 }, { host: 1 }, 'x']) {
    console.log(attempt(() => http.request(options)));
  }
  console.log(http.METHODS.join(), JSON.stringify(http.STATUS_CODES), http.maxHeaderSize, http.Agent() instanceof http.Agent);
})();
