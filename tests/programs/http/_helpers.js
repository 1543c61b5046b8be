// A client and its server race, so each side keeps a log of its own, and the logs are printed after each scene.
const http = require('http');
const net = require('net');

const host = '127.0.0.1';
const describe = (value) => (value instanceof Error ? `${value.name} ${value.code} ${value.message}` : value);

function makeLog() {
  const lines = [];
  const log = (...values) => void lines.push(values.map(describe));
  /** Also shows where the tick and microtask queues are next drained. */
  log.probe = (name, ...values) => {
    log(name, ...values);
    process.nextTick(log, '  tick after', name);
    Promise.resolve().then(() => log('  promise after', name));
  };
  log.events = (emitter, name, types) => {
    for (const type of types.split(' ')) {
      emitter.on(type, (value) =>
        log.probe(`${name} ${type}`, ...(Buffer.isBuffer(value) ? [`${value}`] : value instanceof Error ? [value] : [])),
      );
    }
    return emitter;
  };
  log.print = (side) => lines.forEach((values) => console.log(` ${side}`, ...values));
  return log;
}

const when = (emitter, type) => new Promise((resolve) => emitter.once(type, resolve));

/** `run` gets a listening server, and resolves once its client is done. */
async function scene(title, run, options = {}) {
  const [c, s] = [makeLog(), makeLog()];
  const server = http.createServer(options);
  const closings = [];
  server.on('connection', (socket) => closings.push(when(socket, 'close')));
  await when(server.listen(0, host), 'listening');
  const { port } = server.address();
  const agent = new http.Agent({ keepAlive: true });
  /** Sends bytes, and gives all that comes back until the server closes. */
  const raw = (text) =>
    new Promise((resolve) => {
      let reply = '';
      const socket = net.connect(port, host, () => socket.write(text));
      socket.on('data', (bytes) => (reply += bytes)).on('error', () => {});
      socket.on('close', () => resolve(JSON.stringify(reply.replace(/Date: [^\r]*/g, 'Date'))));
    });
  await run({ server, c, s, raw, agent, to: { host, port, agent }, url: `http://${host}:${port}` });
  agent.destroy();
  await Promise.all([new Promise((resolve) => server.close(resolve)), ...closings]);
  await new Promise(setImmediate);
  console.log(title);
  c.print('client');
  s.print('server');
}

async function textOf(message) {
  let text = '';
  await when(
    message.on('data', (bytes) => (text += bytes)),
    'end',
  );
  return text;
}

function attempt(action) {
  try {
    return action();
  } catch (error) {
    return describe(error);
  }
}

module.exports = { attempt, describe, scene, textOf, when };
