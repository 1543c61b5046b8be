// Seeded random conversations between a server and its clients. For a longer run: random.js SCENES
const net = require('net');
const { log, play } = require('./_turns');

function converse(seed) {
  let state = seed * 7919;
  const below = (limit) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * limit);
  const pick = (choices) => choices[below(choices.length)];
  const sockets = [];
  let budget = 25;

  const write = (socket) => socket.write(`m${budget}`, (error) => log(socket.name, 'written', error && error.code));
  const actions = [
    write,
    write,
    write,
    write,
    (socket) => socket.end(),
    (socket) => socket.end('last'),
    (socket) => socket.destroy(),
    (socket) => socket.pause(),
    (socket) => socket.resume(),
  ];
  const delays = [(action) => action(), process.nextTick, setImmediate, (action) => Promise.resolve().then(action)];
  function act() {
    if (budget-- <= 0) return;
    const [action, socket] = [pick(actions), pick(sockets)];
    pick(delays)(() => action(socket));
  }

  function join(socket) {
    socket.name = `s${sockets.push(socket)}`;
    socket.setNoDelay(true);
    for (const event of ['connect', 'data', 'end', 'finish', 'error', 'close']) {
      socket.on(event, (value) => {
        log(socket.name, event, value instanceof Error ? `${value.code} ${value.syscall}` : String(value));
        for (let times = below(3); times > 0; times--) act();
      });
    }
    act();
  }

  const server = net.createServer({ allowHalfOpen: below(2) === 0 }, join).listen(0, '127.0.0.1', () => {
    const { port } = server.address();
    for (let left = 1 + below(3); left > 0; left--) join(net.connect({ port, host: '127.0.0.1', allowHalfOpen: below(2) === 0 }));
  });
  (function closeAfter(turns) {
    if (turns > 0) return setImmediate(closeAfter, turns - 1);
    budget = 0;
    server.close();
    for (const socket of sockets) socket.destroy();
  })(12);
}

const scenes = {};
for (let seed = 1; seed <= (process.argv[2] || 60); seed++) scenes[`seed ${seed}`] = () => converse(seed);
setImmediate(play, scenes, 16);
