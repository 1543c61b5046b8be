// Listening, its errors, and limits on connections.
const net = require('net');
const { log, note, watch, play } = require('./_turns');

const hidePort = (error, port) => ({ ...error, port: error.port === port, message: error.message.replace(port, 'PORT') });
const resources = () => (process.getActiveResourcesInfo ? process.getActiveResourcesInfo() : []).filter((name) => /TCP|Simple|Connect/.test(name));

setImmediate(play, {
  'the port is taken': () => {
    const first = net.createServer().listen(0, '127.0.0.1', () => {
      const { port } = first.address();
      net.createServer().listen(port, '127.0.0.1').on('error', (error) => {
        log(hidePort(error, port));
        first.close();
        net.connect(port, '127.0.0.1').on('error', (refusal) => log(hidePort(refusal, port)));
      });
    });
  },
  'closing twice, and before listening': () => {
    const server = net.createServer().on('listening', note('listening'));
    log(server.address(), server.listening);
    server.listen(0, '127.0.0.1', () => server.close(note('first')).close(note('second')));
  },
  'a limit': () => {
    const server = net.createServer((socket) => watch('server', socket, ['close']).resume());
    server.maxConnections = 1;
    server.on('drop', (dropped) => log('drop', dropped.remoteAddress, dropped.localFamily));
    server.listen(0, '127.0.0.1', () => {
      const [kept, dropped] = ['kept', 'dropped'].map((name) => watch(name, net.connect(server.address().port, '127.0.0.1')));
      dropped.on('close', () => server.getConnections(note('count')).close(note('closed')) && kept.end());
    });
  },
  'addresses and resources': () => {
    const server = net.createServer((socket) => {
      log(socket.localAddress, socket.remoteFamily, socket.remotePort === client.localPort, socket.server === server, resources());
      socket.resume().end();
      server.close();
      process.nextTick(() => log(resources()));
    });
    const client = new net.Socket();
    server.listen({ port: 0, host: '127.0.0.1' }, () => {
      log(Object.keys(server.address()), client.address(), client.remotePort);
      client.connect(server.address().port, '127.0.0.1').resume();
    });
  },
  'an abstract path': () => {
    const path = `\0loopsim-${process.pid}`;
    watch('early', net.connect(path));
    const server = net.createServer((socket) => watch('server', socket).end('hi') && server.close());
    server.listen(path, () => watch('client', net.connect(path)).write('ho'));
  },
  'a missing path': () => net.connect('/no/such/socket').on('error', (error) => log(error.message, { ...error })),
  'several addresses': () => {
    if (!net.setDefaultAutoSelectFamily) return;
    const lookup = (name, options, done) => done(null, ['127.0.0.2', '127.0.0.1'].map((address) => ({ address, family: 4 })));
    const server = net.createServer((socket) => socket.resume().end() && server.close());
    server.listen(0, '127.0.0.1', () => {
      const options = { port: server.address().port, host: 'two.test', lookup };
      const client = watch('client', net.connect(options));
      client.on('connectionAttempt', (address) => log('attempt', address));
      client.on('connectionAttemptFailed', (address) => log('failed', address));
      client.on('close', () => net.connect(options).on('error', (error) => log(error.name, error.code, error.errors.length)));
    });
  },
  'a signal': () => {
    if (!global.AbortController) return;
    const controller = new AbortController();
    const { signal } = controller;
    const server = net.createServer((socket) => socket.resume() && setImmediate(() => controller.abort()));
    server.on('close', note('closed')).listen({ port: 0, host: '127.0.0.1', signal }, () => {
      watch('client', net.connect({ port: server.address().port, host: '127.0.0.1', signal }));
    });
  },
  'a buffer of its own': () => {
    const server = net.createServer((socket) => socket.resume().end('abcdefgh') && server.close());
    server.listen(0, '127.0.0.1', () => {
      const onread = { buffer: Buffer.alloc(3), callback: (count, bytes) => log(String(bytes.slice(0, count))) };
      watch('client', net.connect({ port: server.address().port, host: '127.0.0.1', onread }));
    });
  },
});
