// What tests/browser cannot record: failing routes, other hosts, real servers and the scenario steps.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { test } from 'node:test';
import { lines, loopsim, runSource, scratch } from './support.mjs';

function play(t, scenario, source = '', command = ['run']) {
  const files = { 'main.js': source, 's.json': JSON.stringify({ runtime: 'chrome', ...scenario }) };
  return loopsim([...command, 's.json'], { cwd: scratch(t, files) });
}
const withRoutes = (t, network, source, command) => play(t, { script: 'main.js', world: { network } }, source, command);

const tell = `const tell = (url, init) => fetch(url, init).then(
  async (reply) => console.log(reply.type, reply.status, reply.redirected, await reply.text()),
  (error) => console.log(error.name));`;

for (const io of ['virtual', 'real']) {
  test(`routes fail, redirect and limit their origins under ${io} I/O`, async (t) => {
    const network = [
      ...['dns', 'refused', 'reset', 'close', 'hang'].map((fail) => ({ url: `http://${fail}.test/`, fail })),
      { url: 'https://api.test/a', body: '中' },
      { url: 'https://api.test/closed', headers: { 'Access-Control-Allow-Origin': 'https://other.test' } },
      { url: '/moved', status: 303, headers: { location: 'https://api.test/a' } },
      { url: '/circle', status: 302, headers: { location: '/circle' } },
    ];
    const source = `${tell} (async () => {
      for (const host of ['dns', 'refused', 'reset', 'close']) await tell('http://' + host + '.test/');
      await tell('http://hang.test/', { signal: AbortSignal.timeout(20) });
      await tell('https://api.test/closed');
      await tell('/circle');
      await tell('/moved', { method: 'POST', body: 'x' });
      await tell('/moved', { redirect: 'manual' });
      await tell('https://api.test/a', { mode: 'no-cors' });
    })();`;
    const { stdout, stderr } = await withRoutes(t, network, source, ['run', '--io', io]);
    const failures = [...Array(4).fill('TypeError'), 'TimeoutError', 'TypeError', 'TypeError'];
    assert.deepEqual(lines(stdout), [...failures, 'cors 200 true 中', 'opaqueredirect 0 false ', 'opaque 0 false ']);
    assert.doesNotMatch(stderr, /no route/);
  });
}

test('a host with no route fails, with one hint', async (t) => {
  const { stdout, stderr } = await withRoutes(t, [], `${tell} tell('https://a.test/x'); tell('https://b.test/')`);
  assert.equal(stdout, 'TypeError\nTypeError\n');
  assert.deepEqual(stderr.match(/".*" has no route/g), ['"GET https://a.test/x" has no route']);
});

test('a request that hangs keeps its connection, and a blocking one stops the run', async (t) => {
  const network = [{ url: '/hang*', fail: 'hang' }, { url: '/a' }];
  const source = `${tell} const stop = new AbortController();
    for (let n = 0; n < 6; n++) fetch('/hang' + n, { signal: n ? null : stop.signal }).catch(() => {});
    setTimeout(() => (console.log('abort'), stop.abort()), 1000);
    tell('/a').then(() => { const xhr = new XMLHttpRequest(); xhr.open('GET', '/hang', false); xhr.send(); });`;
  const { stdout, stderr, status } = await withRoutes(t, network, source);
  assert.deepEqual([lines(stdout), status], [['abort', 'basic 200 false '], 124]);
  assert.match(stderr, /synchronous request would wait for ever/);
});

test('an answer with max-age is cached for that long', async (t) => {
  const network = [{ url: '/a', latencyMs: 100, headers: { 'cache-control': 'max-age=1' } }];
  const source = `const time = async () => { const start = Date.now(); await fetch('/a'); console.log(Date.now() - start > 50); };
    time().then(time).then(() => setTimeout(time, 1100));`;
  assert.deepEqual(lines((await withRoutes(t, network, source)).stdout), ['true', 'false', 'true']);
});

test('real I/O reaches a real server, over six connections at most', async (t) => {
  const held = [];
  let most = 0;
  const server = http.createServer((request, response) => {
    if (request.url === '/echo') return void request.pipe(response.setHeader('x-seen', request.headers['x-sent']));
    if (request.url === '/cut') return void response.write('half', () => response.destroy());
    most = Math.max(most, held.push(response));
    if (held.length === 6) setTimeout(() => held.splice(0).forEach((each) => each.end()), 50);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const source = `const at = (path) => 'http://127.0.0.1:${server.address().port}' + path; ${tell} (async () => {
    const reply = await fetch(at('/echo'), { method: 'POST', body: '中'.repeat(1e6), headers: { 'x-sent': 'a' } });
    console.log(reply.headers.get('x-seen'), (await reply.text()) === '中'.repeat(1e6));
    await fetch(at('/cut')).then((cut) => cut.text()).catch((error) => console.log(error.name));
    await Promise.all(Array.from({ length: 12 }, (_, n) => fetch(at('/' + n))));
    const xhr = new XMLHttpRequest();
    xhr.open('PUT', at('/echo'), false);
    xhr.setRequestHeader('x-sent', 'b');
    xhr.send('blocking');
    console.log(xhr.responseText);
  })();`;
  const { stdout } = await runSource(t, source, ['--runtime', 'chrome', '--io', 'real']);
  assert.deepEqual([lines(stdout), most], [['a true', 'TypeError', 'blocking'], 6]);
});

test('the steps fetch and xhr', async (t) => {
  const log = (text) => [{ op: 'log', text }];
  const steps = [
    { op: 'fetch', url: '/slow', ms: 150, as: 'x', catch: log('gave up') },
    { op: 'fetch', url: '/a', method: 'POST', text: 'sent', as: 'x', then: [log('fetched {x}')] },
    { op: 'xhr', url: '/broken', catch: log('failed') },
    { op: 'xhr', url: '/a', blocking: true, as: 'x', do: log('loaded {x}') },
  ];
  const network = [
    { url: '/a', latencyMs: 10, body: 'A' },
    { url: '/slow', latencyMs: 300 },
    { url: '/broken', latencyMs: 80, fail: 'reset' },
  ];
  const { stdout } = await play(t, { steps, world: { network } }, '', ['explore', '--json']);
  assert.deepEqual(
    JSON.parse(stdout).orders.map((order) => order.stdout),
    [['loaded A', 'fetched A', 'failed', 'gave up']],
  );
});
