// The world outside a program's sockets: world.network and world.clients, on both backends.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { lines, loopsim, node, order, root, runSource, scratch } from './support.mjs';

async function runWorld(t, world, source, flags = []) {
  const cwd = scratch(t, { 'main.json': JSON.stringify({ script: 'main.js', world }), 'main.js': source });
  const result = await loopsim(['run', 'main.json', '--stats', 'stats.json', ...flags], { cwd });
  const stats = path.join(cwd, 'stats.json');
  return { ...result, clients: () => JSON.parse(fs.readFileSync(stats, 'utf8')).clients };
}

/** Prints the status and body of each answer on one connection, or how the connection failed. */
const asker = `
  const ask = (host, port, ...requests) => new Promise((resolve) => {
    let text = '';
    const socket = require('net').connect(port, host);
    socket.end(requests.map((request) => request.includes('HTTP') ? request : request + ' HTTP/1.1\\r\\n\\r\\n').join(''));
    socket.setEncoding('utf8').on('data', (chunk) => (text += chunk));
    socket.on('error', (error) => resolve(error.code));
    socket.on('end', () => resolve(text.replace(/HTTP\\/1.1 (\\d+)[^]*?\\r\\n\\r\\n/g, '[$1]') || 'closed'));
  });`;

const answering = (handle) => `
  const server = require('net').createServer((socket) => socket.once('data', (request) => { ${handle} }));`;

for (const io of ['virtual', 'real']) {
  describe(`--io ${io}`, () => {
    test('the closest route answers, and a connection is kept alive', async (t) => {
      const network = [
        { url: 'https://API.test/*', status: 404, body: 'rest' },
        { url: 'https://api.test/a', body: 'path' },
        { url: 'https://api.test/a?x=1', body: 'query' },
        { url: 'https://api.test/a', method: 'post', status: 201, body: 'posted' },
        { url: 'https://api.test/字 x', body: '字' },
      ];
      const chunked = 'POST /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n';
      const requests = ['GET /a?y', 'GET /a?x=1', chunked, 'HEAD /a', 'GET /%e5%ad%97%20x', 'GET /b'];
      const source = `${asker} ask('api.test', 443, ...${JSON.stringify(requests)}).then(console.log);`;
      const { stdout, stderr } = await runWorld(t, { network }, source, ['--io', io]);
      assert.equal(stdout + stderr, '[200]path[200]query[201]posted[200][200]字[404]rest\n');
    });

    test('routes fail as stated, and a URL with no route gets one hint', async (t) => {
      const network = [
        { url: 'http://gone.test', fail: 'dns' },
        { url: 'http://down.test', fail: 'refused' },
        { url: 'http://up.test/reset', fail: 'reset' },
        { url: 'http://up.test/close', fail: 'close', latencyMs: 1 },
      ];
      const source = `${asker} (async () => {
        for (const host of ['gone.test', 'down.test']) console.log(await ask(host, 80, 'GET /'));
        console.log(await ask('up.test', 81, 'GET /'));
        for (const path of ['reset', 'close', 'x', 'y']) console.log(await ask('up.test', 80, 'GET /' + path));
      })();`;
      const { stdout, stderr } = await runWorld(t, { network }, source, ['--io', io]);
      assert.equal(lines(stdout).join(), 'ENOTFOUND,ECONNREFUSED,ECONNREFUSED,ECONNRESET,closed,ECONNRESET,ECONNRESET');
      assert.match(stderr, /^loopsim: "GET up.test\/x" has no route.*world\.network.*\n$/);
    });

    test('clients arrive while the program is blocked, and their fates are counted', async (t) => {
      const clients = [
        { count: 3, everyMs: 1, path: '/a' },
        { method: 'PUT', path: '/b', body: 'x' },
      ];
      const source = `let seen = 0;
        ${answering(`
          if (++seen === 4) server.close();
          if (String(request).startsWith('PUT /b ')) return socket.end();
          socket.end('HTTP/1.1 202 Accepted\\r\\ncontent-length: 2\\r\\n\\r\\nok');`)}
        server.listen(0, '127.0.0.1', () => { for (const end = Date.now() + 100; Date.now() < end; ); });`;
      const { latencyMs, ...counts } = (await runWorld(t, { clients }, source, ['--io', io])).clients();
      const fates = { statuses: { 202: 3 }, failures: { ECONNRESET: 1 } };
      assert.deepEqual(counts, { arrived: 4, answered: 3, failed: 1, waiting: 0, ...fates });
      assert.ok(latencyMs.p50 > 90, `${latencyMs.p50}`);
    });

    test('a listening server keeps the process alive until --until', async (t) => {
      const source = `require('net').createServer().listen(0, '127.0.0.1'); process.on('exit', () => console.log('exit'));`;
      assert.deepEqual(order(await runSource(t, source, ['--io', io, '--until', '100'])), { stdout: [], exit: 0 });
    });
  });
}

for (const name of ['life.js', 'servers.js', 'flow.js', 'random.js']) {
  test(`${name} prints with --io real what Node prints`, async () => {
    const file = path.join(root, 'tests/programs/net', name);
    assert.deepEqual(order(await loopsim(['run', file, '--io', 'real'])), order(await node([file])));
  });
}

test('latencies overlap, and a route that hangs leaves it to a timeout', async (t) => {
  const network = [
    { url: 'http://localhost:8080/slow', latencyMs: 300, body: 'slow' },
    { url: 'http://192.0.2.1/quick', latencyMs: 100, body: 'quick' },
    { url: 'http://192.0.2.1/never', fail: 'hang' },
  ];
  const source = `${asker}
    const say = (text) => console.log(text, Math.floor(performance.now() / 100));
    ask('localhost', 8080, 'GET /slow').then(say);
    ask('192.0.2.1', 80, 'GET /quick').then(say);
    const socket = require('net').connect(80, '192.0.2.1').setTimeout(500, () => (say(socket.remoteAddress), socket.destroy()));
    socket.write('GET /never HTTP/1.1\\r\\n\\r\\n');`;
  assert.deepEqual(lines((await runWorld(t, { network }, source)).stdout), [
    '[200]quick 1',
    '[200]slow 3',
    '192.0.2.1 5',
  ]);
});

test('a virtual machine is offline', async (t) => {
  const source = `${asker} (async () => console.log(await ask('a.test', 80, 'GET /'), await ask('192.0.2.1', 80, 'GET /')))();`;
  const { stdout, stderr } = await runSource(t, source);
  assert.equal(stdout, 'ENOTFOUND ENETUNREACH\n');
  assert.match(stderr, /^loopsim: "a.test" has no route.*world\.network.*\n$/);
});

test('a server that is slower than its clients falls behind by the difference', async (t) => {
  const source = `${answering(`
      for (const end = performance.now() + 20; performance.now() < end; );
      socket.end('HTTP/1.0 200 OK\\r\\n\\r\\n');`)}
    server.listen(3000);`;
  const clients = [
    { atMs: 100, perSecond: 100, count: 50, port: 3000 },
    { atMs: 100, port: 3001 },
  ];
  const figures = (await runWorld(t, { clients, untilMs: 5000 }, source)).clients();
  assert.deepEqual([figures.answered, figures.failures], [50, { ECONNREFUSED: 1 }]);
  assert.ok(Math.abs(figures.latencyMs.max - (20 + 49 * 10)) < 25, `${figures.latencyMs.max}`);
});

test("Nagle's algorithm holds a second small write for the delayed acknowledgement", async (t) => {
  const source = `let since;
    const server = require('net').createServer((socket) => socket.on('data', (chunk) => {
      console.log(String(chunk), performance.now() - since > 39);
      if (String(chunk) === 'a') socket.write('-');
      if (String(chunk) === 'c') socket.end(), server.close();
    })).listen(0, () => {
      const client = require('net').connect(server.address().port, '127.0.0.1', () => client.write('a'));
      client.on('data', () => { since = performance.now(); client.write('b'); client.write('c'); });
    });`;
  assert.deepEqual(lines((await runSource(t, source)).stdout), ['a false', 'b false', 'c true']);
});

test('a server with no client stops at a limit, and its port comes from the seed', async (t) => {
  const source = `const server = require('net').createServer().listen(0, () => console.log(server.address().port));`;
  const [one, again, other] = await Promise.all(['1', '1', '2'].map((seed) => runSource(t, source, ['--seed', seed])));
  assert.equal(one.status, 124);
  assert.match(one.stderr, /--until/);
  assert.equal(one.stdout, again.stdout);
  assert.notEqual(one.stdout, other.stdout);
});

test('what cannot be a route or a client is an error that says why', async (t) => {
  const cases = [
    [{ network: [{ url: 'api.test/a' }] }, /network\[0\]\.url: expected a URL/],
    [{ network: [{ url: 'http://a.test:99999' }] }, /expected a port/],
    [{ network: [{ url: 'http://' }] }, /host name/],
    [{ network: [{ url: '/a', fail: 'dns' }] }, /needs a URL with a host/],
    [{ network: [{ url: '/a', fail: 'reset', body: 'x' }] }, /body: this has no use/],
    [{ network: [{ url: '/a', headers: { a: 'b\r\nc: d' } }] }, /one line/],
    [{ network: [{ url: 'http://a.test/x' }, { url: 'http://a.test/y', fail: 'refused' }] }, /network\[1\].*share/],
    [{ clients: [{ everyMs: 1, perSecond: 1 }] }, /not both/],
    [{ clients: [{ method: 'GET /' }] }, /expected a method/],
  ];
  for (const [world, message] of cases) {
    const { status, stderr } = await runWorld(t, world, '');
    assert.equal(status, 125);
    assert.match(stderr, message);
  }
});
