// The events of a connection, turn by turn, for each way in which it can end.
const net = require('net');
const { log, note, watch, serve, play } = require('./_turns');

const pair = (onServer, onClient, options = {}) =>
  serve(
    options,
    (socket) => onServer(watch('server', socket)),
    (connect) => onClient(watch('client', connect(options))),
  );
const state = (socket) => log(socket.readyState, socket.pending, socket.bytesRead, socket.bytesWritten, socket.bufferSize);

setImmediate(play, {
  echo: () =>
    pair(
      (socket) => socket.pipe(socket),
      (client) => client.end('hello', note('ended')),
    ),
  'the server ends': () =>
    pair(
      (socket) => socket.end('bye'),
      () => {},
    ),
  'both end at once': () =>
    pair(
      (socket) => socket.end('s'),
      (client) => client.end('c'),
    ),
  'half open': () =>
    pair(
      (socket) => socket.on('end', () => setImmediate(() => (state(socket), socket.end('late')))),
      (client) => {
        client.write('字');
        state(client);
        client.end().on('finish', () => state(client));
        client.on('close', () => state(client));
      },
      { allowHalfOpen: true },
    ),
  'destroyed with bytes unread': () =>
    pair(
      (socket) => socket.pause() && setImmediate(() => socket.destroy()),
      (client) => client.write('unread'),
    ),
  'destroyed with an error': () =>
    pair(
      (socket) => socket.write('x', () => socket.destroy(Object.assign(new Error('no'), { code: 'MINE' }))),
      () => {},
    ),
  'destroyed while connecting': () =>
    pair(
      () => {},
      (client) => {
        client.write('never', note('written'));
        process.nextTick(() => client.destroy());
      },
    ),
  'destroyed while shutting down': () =>
    pair(
      () => {},
      (client) => client.on('connect', () => client.end(note('ended')) && process.nextTick(() => client.destroy())),
    ),
  'writing to a closed peer': () =>
    pair(
      (socket) => socket.destroy(),
      (client) => client.on('end', () => client.write('a', () => client.write('b', note('second')))),
      { allowHalfOpen: true },
    ),
  'writing after the peer has ended': () =>
    pair(
      (socket) => socket.end(),
      (client) => client.on('finish', () => client.write('a', note('written'))),
    ),
  reset: () =>
    pair(
      (socket) => (socket.resetAndDestroy ? socket.resetAndDestroy() : socket.destroy()),
      (client) => client.on('connect', () => log('address', client.remoteAddress)),
    ),
  refused: () =>
    serve(
      {},
      () => {},
      (connect, server) => {
        server.close();
        watch('client', connect()).write('x', note('written'));
      },
    ),
  'the listener closes with a client in its backlog': () =>
    serve(
      {},
      () => {},
      (connect, server) => {
        watch('client', connect());
        process.nextTick(() => server.close());
      },
    ),
  'destroySoon and cork': () =>
    pair(
      () => {},
      (client) =>
        client.on('connect', () => {
          client.cork();
          client.write('6869', 'hex', note('first'));
          client.write(Buffer.from('!'), note('second'));
          client.destroySoon();
        }),
    ),
  'paused on connect': () =>
    serve(
      { pauseOnConnect: true },
      (socket) => watch('server', socket) && setImmediate(() => setImmediate(() => socket.resume())),
      (connect) => watch('client', connect()).end('held'),
    ),
  'never connected': () => watch('socket', new net.Socket()).write('x', note('written')),
});
