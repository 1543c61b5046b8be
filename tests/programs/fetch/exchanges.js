// fetch against a server in the same program.
const { gzipSync } = require('zlib');
const { scene: httpScene, textOf, when } = require('../http/_helpers');

const scene = (title, run) =>
  httpScene(title, async (parts) => {
    await run(parts);
    parts.server.closeAllConnections();
  });
const failure = (error) => `${error.name}: ${error.message} (${error.cause?.code ?? error.cause?.message})`;

(async () => {
  await scene('what is sent', async ({ server, s, url }) => {
    server.on('request', async (req, res) => {
      s(req.method, req.url, req.rawHeaders.slice(2).join('|'), await textOf(req));
      res.end();
    });
    await fetch(`${url}/a?b#c`, { headers: { 'X-Mine': '1', Accept: 'text/plain' }, cache: 'no-store' });
    await fetch(url, { method: 'POST', body: 'é' });
    await fetch(url, { method: 'POST' });
    await fetch(url, { method: 'HEAD' });
    await fetch(new Request(url, { method: 'DELETE', body: new Blob(['x'], { type: 'a/b' }) }));
    await fetch(url, { method: 'PUT', body: new Blob(['x', 'y']).stream(), duplex: 'half' });
  });

  await scene('order within the client', async ({ server, c, url }) => {
    server.on('request', (req, res) => res.end('{"a":1}'));
    const response = await fetch(url);
    c.probe('response', response.status, response.statusText, response.type, response.headers.get('content-length'));
    setImmediate(c, 'immediate');
    c.probe('json', await response.json());
    await new Promise(setImmediate);
  });

  await scene('which connection', async ({ server, s, url }) => {
    const sockets = [];
    server.on('connection', (socket) => sockets.push(socket));
    server.on('request', (req, res) => (s(req.url, sockets.indexOf(req.socket)), res.end('ok')));
    for (const path of 'abcd') await (await fetch(`${url}/${path}`)).text();
    await new Promise(setImmediate);
    for (const path of 'ef') await (await fetch(`${url}/${path}`)).text().then(() => new Promise(setImmediate));
  });

  await scene('redirects', async ({ server, c, s, url }) => {
    server.on('request', async (req, res) => {
      const body = await textOf(req);
      if (req.url === '/end') s(req.method, body, req.headers['content-type']);
      if (req.url === '/loop') res.writeHead(302, { Location: '/loop' });
      else if (req.url !== '/end') res.writeHead(Number(req.url.slice(1)), { Location: '/end' });
      res.end('body');
    });
    for (const status of [301, 303, 307]) {
      const response = await fetch(`${url}/${status}`, { method: 'POST', body: 'x' });
      c(response.status, response.redirected, response.url.slice(url.length));
    }
    c((await fetch(`${url}/302`, { redirect: 'manual' })).status);
    c(await fetch(`${url}/302`, { redirect: 'error' }).catch(failure), await fetch(`${url}/loop`).catch(failure));
  });

  await scene('bodies', async ({ server, c, url }) => {
    let open;
    server.on('request', (req, res) => {
      if (req.url === '/stream') (open = res).write('1');
      else if (req.url === '/gzip') res.setHeader('Content-Encoding', 'gzip').end(gzipSync('unpacked'));
      else if (req.url === '/unframed') req.socket.end('HTTP/1.0 200 OK\r\n\r\nto the end');
      else if (req.url === '/none') res.writeHead(204).end();
      else res.end(Buffer.alloc(3e6));
    });
    for await (const chunk of (await fetch(`${url}/stream`)).body) {
      c(chunk);
      if (chunk[0] === 49) open.write('2');
      else open.end();
    }
    for (const path of ['gzip', 'unframed']) c(await (await fetch(`${url}/${path}`)).text());
    c((await fetch(`${url}/none`)).body, (await (await fetch(url)).arrayBuffer()).byteLength);
  });

  await scene('failures', async ({ server, c, s, url }) => {
    let controller = new AbortController();
    let open;
    server.on('request', (req, res) => {
      open = res;
      if (req.url === '/drop') res.destroy();
      else if (req.url === '/part') res.write('part');
      else if (req.url === '/abort') controller.abort();
      else if (req.url === '/garbage') req.socket.end('garbage');
    });
    for (const path of ['drop', 'garbage']) c(await fetch(`${url}/${path}`).catch((error) => `${error.cause}`));
    c(await fetch(`${url}/abort`, { signal: controller.signal }).catch(failure));
    await when(open, 'close');
    c(await fetch(`${url}/never`, { signal: AbortSignal.timeout(100) }).catch(failure));

    const cut = await fetch(`${url}/part`);
    open.destroy();
    c(await cut.text().catch(failure));

    controller = new AbortController();
    const reading = (await fetch(`${url}/part`, { signal: controller.signal })).text();
    controller.abort(new Error('enough'));
    c(await reading.catch(failure));

    await (await fetch(`${url}/part`)).body.cancel();
    await when(open, 'close');
    s('closed after the cancel');

    server.close().closeAllConnections();
    await new Promise((resolve) => setTimeout(resolve, 50));
    c(await fetch(url).catch(failure), await fetch('http://127.0.0.1:25').catch(failure));
  });
})();
