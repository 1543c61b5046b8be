const { AsyncLocalStorage } = require('async_hooks');
const http = require('http');

const storage = new AsyncLocalStorage();
const note = (where) => () => console.log(`${where}: ${storage.getStore()}`);
const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });

const server = http.createServer((request, response) => {
  note(`request ${request.url}`)();
  storage.run('handler', () => setImmediate(() => response.end(storage.getStore())));
});
const get = (name) =>
  new Promise((resolve) => {
    storage.run(name, () => {
      http.get({ host: '127.0.0.1', port: server.address().port, path: `/${name}`, agent }, (response) => {
        note('response')();
        response.on('data', note('data')).on('end', note('end')).on('end', resolve);
      });
    });
  });

storage.run('listener', () =>
  server.listen(0, '127.0.0.1', async () => {
    await get('first');
    await get('reused');
    await Promise.all([get('ahead'), get('queued')]);
    agent.destroy();
    server.close();
  }),
);
