// Runs scenes one after another, and marks each line with its turn of the loop, and whether the turn's immediates are over.
// Loopback delivers within the call that sends, so with the loop kept turning these never race.
const net = require('net');

let turn = 0;
let lines = [];
const log = (...words) => void lines.push([turn, ...words]);

const describe = (value) =>
  value instanceof Error ? `${value.code} ${value.syscall}` : Buffer.isBuffer(value) ? String(value) : value;

/** Logs the event, and the tick and microtask that follow it. */
const note =
  (name) =>
  (...values) => {
    log(name, ...values.map(describe));
    process.nextTick(log, '  tick');
    Promise.resolve().then(() => log('  promise'));
  };

function watch(name, socket, events = ['connect', 'ready', 'data', 'end', 'finish', 'error', 'close']) {
  for (const event of events) socket.on(event, note(`${name} ${event}`));
  return socket;
}

/** A server for one connection. `begin` gets a function that connects to it. */
function serve(options, accepted, begin) {
  const server = net.createServer(options, (socket) => {
    log('accepted');
    server.close(note('server closed'));
    accepted(socket);
  });
  server.listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    begin((more) => net.connect({ port, host: '127.0.0.1', ...more }), server);
  });
}

function play(scenes, turns = 14) {
  const [name, scene] = Object.entries(scenes)[0] || [];
  if (!scene) return;
  delete scenes[name];
  turn = 0;
  lines = [[`# ${name}`]];
  setImmediate(function next() {
    if (++turn < turns) return setImmediate(next);
    for (const line of lines) console.log(...line);
    setImmediate(play, scenes, turns);
  });
  scene();
}

module.exports = { log, note, watch, serve, play };
