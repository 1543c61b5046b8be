// Argument checks, addresses as text, and dns.lookup.
const dns = require('dns');
const net = require('net');
const { promisify } = require('util');

const attempts = [
  () => net.createServer(1),
  () => net.createServer().listen(-1),
  () => net.createServer().listen({}),
  () => net.createServer().listen({ port: true }),
  () => net.connect(70000),
  () => net.connect({}),
  () => net.connect({ port: {} }),
  () => net.connect({ port: 1, localAddress: 'x' }),
  () => net.connect({ port: 1, lookup: 1 }),
  () => net.connect({ port: 1, autoSelectFamily: 1 }),
  () => new net.Socket({ objectMode: true }),
  () => new net.Socket().setTimeout(-1),
  () => new net.Socket().setTimeout('1'),
  () => dns.lookup('localhost'),
  () => dns.lookup(1, () => {}),
  () => dns.lookup('localhost', 5, () => {}),
  () => dns.lookup('localhost', 'x', () => {}),
  () => dns.lookup('localhost', { hints: 1 }, () => {}),
  () => dns.lookup('localhost', { order: 'x' }, () => {}),
];
for (const attempt of attempts) {
  try {
    attempt();
  } catch (error) {
    console.log(error.name, error.code, error.message);
  }
}

const texts = ['1.2.3.4', '01.2.3.4', '256.1.1.1', '1.2.3', '::', '::1', ':::', 'fe80::1%eth0', '::ffff:1.2.3.4'];
console.log(...[...texts, '1:2:3:4:5:6:7:8', '1:2:3:4:5:6:7', '1::2::3', '12345::', '', null, 1].map(net.isIP));
console.log(net.Socket() instanceof require('stream').Duplex, net.Server() instanceof require('events'), dns.NOTFOUND);

dns.lookup('127.0.0.1', (...answer) => console.log('at hand', answer));
process.nextTick(() => console.log('tick'));
dns.lookup('localhost', 4, async (...answer) => {
  console.log('on the pool', answer);
  console.log(await dns.promises.lookup('localhost', { family: 4, all: true }).then(([first]) => first));
  console.log(await promisify(dns.lookup)('localhost', 4), await require('dns/promises').lookup('::1'));
  const server = net.createServer((socket) => socket.end() && server.close());
  server.listen(0, '127.0.0.1', () => {
    const client = net.connect({ port: server.address().port, family: 4 }, () => console.log('connected'));
    client.resume().on('lookup', (...found) => console.log('lookup', found));
  });
});
