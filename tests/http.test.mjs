// http and fetch beyond tests/programs: real sockets, older releases, routes, virtual time, and what is refused.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { binary, explore, lines, loopsim, node, order, runSource, scratch } from './support.mjs';

const programs = path.join(import.meta.dirname, 'programs');

for (const folder of ['http', 'fetch', 'express']) {
  for (const name of fs.readdirSync(path.join(programs, folder)).filter((file) => /^[a-z].*\.js$/.test(file))) {
    test(`${folder}/${name} on real sockets`, async () => {
      const file = path.join(programs, folder, name);
      const [simulated, real] = await Promise.all([loopsim(['run', '--io', 'real', file]), node([file])]);
      assert.deepEqual(order(simulated), order(real), simulated.stderr);
    });
  }
}

test('another process can talk to a server under --io real', async (t) => {
  const source = `const server = require('http').createServer((req, res) => req.pipe(res).on('finish', () => server.close()));
    server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;
  const child = spawn(binary, ['run', '--io', 'real', 'main.js'], { cwd: scratch(t, { 'main.js': source }) });
  t.after(() => child.kill());
  const exited = once(child, 'exit');
  const [port] = await once(child.stdout, 'data');
  const response = await fetch(`http://127.0.0.1:${Number(port)}`, { method: 'POST', body: '你好' });
  assert.equal(await response.text(), '你好');
  assert.deepEqual(await exited, [0, null]);
});

function runWithRoutes(t, source, network, flags = []) {
  const files = { 'app.js': source, 'main.json': JSON.stringify({ script: 'app.js', world: { network } }) };
  return loopsim(['run', 'main.json', ...flags], { cwd: scratch(t, files) });
}

for (const io of ['virtual', 'real']) {
  test(`routes answer https requests and fetch, with --io ${io}`, async (t) => {
    const source = `require('https').get('https://api.example.test/a', (res) => res.on('data', async (bytes) => {
      console.log(res.statusCode, String(bytes));
      console.log(await (await fetch('https://api.example.test/a')).text());
    }));`;
    const network = [{ url: 'https://api.example.test/a', status: 201, body: 'hi' }];
    assert.deepEqual(order(await runWithRoutes(t, source, network, ['--io', io])), {
      stdout: ['201 hi', 'hi'],
      exit: 0,
    });
  });

  for (const [use, name] of [
    ["require('https').createServer()", /https\.createServer is not modelled/],
    ["require('https').get(`https://127.0.0.1:${port}`)", /TLS \(to 127\.0\.0\.1:\d+, which has no route/],
    ['fetch(`https://127.0.0.1:${port}`).catch(() => {})', /TLS \(to 127\.0\.0\.1:\d+, which has no route/],
  ]) {
    test(`${use} is refused, with --io ${io}`, async (t) => {
      const source = `require('net').createServer().listen(0, '127.0.0.1', function () { const { port } = this.address(); ${use} })`;
      const { status, stderr } = await runSource(t, source, ['--io', io]);
      assert.match(stderr, name);
      assert.equal(status, 125);
    });
  }
}

test('responses come in order of latency, between timers', async (t) => {
  const source = `for (const name of ['slow', 'fast']) fetch('http://a.test/' + name).then(() => console.log(name));
    for (const ms of [50, 200]) setTimeout(() => console.log(ms), ms);`;
  const network = [
    { url: 'http://a.test/slow', latencyMs: 300 },
    { url: 'http://a.test/fast', latencyMs: 100 },
  ];
  assert.deepEqual(lines((await runWithRoutes(t, source, network)).stdout), ['50', 'fast', '200', 'slow']);
});

test('a URL without a route fails as it would offline, with a hint', async (t) => {
  const source = "fetch('https://a.test/').catch((error) => console.log(error.message, error.cause.syscall))";
  const { stdout, stderr } = await runSource(t, source);
  assert.equal(stdout, 'fetch failed getaddrinfo\n');
  assert.match(stderr, /world\.network/);
});

test('the first use of fetch takes the time of loading it', async (t) => {
  const source = `for (const round of [1, 2]) {
    const start = performance.now();
    new Headers();
    console.log(Math.round(performance.now() - start));
  }`;
  assert.deepEqual(lines((await runSource(t, source)).stdout), ['25', '0']);
});

test('an idle connection lasts as long as each release keeps it', async (t) => {
  const source = `const server = require('http').createServer((req, res) => res.end()).listen(0, '127.0.0.1', () => {
    const socket = require('net').connect(server.address().port, '127.0.0.1').resume();
    socket.write('GET / HTTP/1.1\\r\\nHost: x\\r\\n\\r\\n');
    socket.on('close', () => server.close(() => console.log(Math.round(process.uptime()))));
  });`;
  for (const [runtime, seconds] of Object.entries({ node10: 5, node18: 5, node20: 6, node26: 6 })) {
    assert.equal((await runSource(t, source, ['--runtime', runtime])).stdout, `${seconds}\n`, runtime);
  }
});

test('a server that nobody calls is said to wait for ever', async (t) => {
  const { status, stderr } = await runSource(t, "require('http').createServer().listen(0)");
  assert.equal(status, 124);
  assert.match(stderr, /would wait for ever/);
});

const stalledRequest = (options, delay) => `const server = require('http').createServer(${options});
  server.listen(0, '127.0.0.1', () => setTimeout(() => {
    const socket = require('net').connect(server.address().port, '127.0.0.1').resume();
    socket.on('close', () => server.close(() => console.log(process.uptime().toFixed(1))));
  }, ${delay}));`;

test('the checks for overdue requests keep their beat across an idle time', async (t) => {
  assert.equal((await runSource(t, stalledRequest('{}', 100_000))).stdout, '180.0\n');
});

test('a search finds that a request can fall overdue at either of two checks', async (t) => {
  const source = stalledRequest('{ requestTimeout: 990, connectionsCheckingInterval: 1000 }', 0);
  const { orders } = await explore(['main.js', '--jitter', '20'], scratch(t, { 'main.js': source }));
  // The tenths vary with the machine's speed.
  assert.deepEqual(new Set(orders.map(({ stdout }) => Math.floor(stdout[0]))), new Set([1, 2]));
});
