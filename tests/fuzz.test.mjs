import assert from 'node:assert/strict';
import { test } from 'node:test';
import { shrink } from '../tools/fuzz/shrink.mjs';
import { binary, explore, node, root, scratch, withChromium } from './support.mjs';

for (const [kind, seeds, options] of [
  ['node', '1-12', {}],
  ['chrome', '1-8', withChromium],
]) {
  test(`random programs ${seeds} print what is predicted in ${kind}`, options, async () => {
    const settings = { cwd: root, env: { PATH: process.env.PATH, LOOPSIM: binary }, timeout: 140_000 };
    const { stdout, stderr, status } = await node(['tools/fuzz.mjs', kind, seeds, '--no-shrink'], settings);
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, /^[1-9]\d* agreed/m);
  });
}

test('a mismatch shrinks to the statements that matter', async () => {
  const whichFail = async (sources) => sources.map((source) => /x\(\)[^]*y\(\)/.test(source));
  assert.equal(
    (await shrink('a();\nf(() => { b(); x(); });\nc();\ny();\n', whichFail)).trim(),
    'f(() => { x(); });\ny();',
  );
});

const ordersOf = async (t, source, runtime) => {
  const { orders } = await explore(['a.js', '--runtime', runtime], scratch(t, { 'a.js': source }));
  return orders.map(({ stdout }) => stdout.join()).sort();
};

test('page seeds 99 and 172: after a frame, an idle callback may beat a 1 ms timer', async (t) => {
  const source = `requestAnimationFrame(() => {
    requestIdleCallback(() => console.log('idle'));
    setTimeout(() => console.log('timer'), 1);
  });`;
  assert.deepEqual(await ordersOf(t, source, 'chrome'), ['idle,timer', 'timer,idle']);
});

// The socket has ended before the job is submitted, and the next poll finds both.
const jobAgainstEnd = `const net = require('net');
  const server = net.createServer((socket) => { server.close(); socket.end(); }).listen(0, '127.0.0.1', () => {
    net.connect(server.address().port, '127.0.0.1', () => {
      require('fs').access(__filename, () => console.log('job'));
      setImmediate(() => { for (const end = Date.now() + 30; Date.now() < end; ); });
    }).on('end', () => console.log('end')).resume();
  });`;

test("Node seeds 31 and 866: V8's start-up tasks give the pool the first place in epoll's list", async (t) => {
  assert.deepEqual(await ordersOf(t, jobAgainstEnd, 'node24'), ['job,end']);
  assert.deepEqual(await ordersOf(t, jobAgainstEnd, 'node20'), ['end,job']); // It has no such tasks.
});

test('Node seed 1005: so may a task that V8 posts when net is loaded later', async (t) => {
  assert.deepEqual(await ordersOf(t, `setImmediate(() => { ${jobAgainstEnd} });`, 'node24'), ['end,job', 'job,end']);
});

test('Node seeds 1183, 1400 and 1564: sockets that ended first may get the answers in either order', async (t) => {
  const source = `const net = require('net');
    for (const name of ['a', 'b']) {
      const server = net.createServer((socket) => {
        server.close();
        socket.on('end', () => console.log(name)).end().resume();
      }).listen(0, '127.0.0.1', () => net.connect(server.address().port, '127.0.0.1').resume());
    }`;
  assert.deepEqual(await ordersOf(t, source, 'node24'), ['a,b', 'b,a']);
});

test('Node seed 1152: a timer may beat a socket that no poll has yet looked at', async (t) => {
  const source = `const net = require('net');
    const server = net.createServer((socket) => {
      console.log('connection');
      server.close();
      socket.destroy();
    }).listen(0, '127.0.0.1', () => {
      setTimeout(() => console.log('timer'), 5);
      net.connect(server.address().port, '127.0.0.1').resume();
    });`;
  assert.deepEqual(await ordersOf(t, source, 'node24'), ['connection,timer', 'timer,connection']);
});

test('page seed 243: an idle period may end early, soon after a frame or later', async (t) => {
  const race = `requestIdleCallback(() => requestIdleCallback(() => console.log('idle')));
    setTimeout(() => console.log('timer'), 30);`;
  assert.deepEqual(await ordersOf(t, `requestAnimationFrame(() => { ${race} });`, 'chrome'), [
    'idle,timer',
    'timer,idle',
  ]);
  const later = `requestAnimationFrame(() => setTimeout(() => { ${race} }, 200));`;
  // Chromium 156 printed these 29 and 11 times.
  assert.deepEqual(await ordersOf(t, later, 'chrome'), ['idle,timer', 'timer,idle']);
});
