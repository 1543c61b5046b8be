// The events of both sides of an exchange, with the ticks and promises between them.
const http = require('http');
const { scene, when } = require('./_helpers');

function exchange({ keepAlive, send, answer, reads = true }) {
  return async ({ server, c, s, to }) => {
    server.on('request', (req, res) => {
      s.probe('request', req.method, req.complete);
      s.events(req, 'req', reads ? 'data end close aborted' : 'end close');
      s.events(res, 'res', 'prefinish finish close');
      answer(req, res, s);
    });
    const req = http.request({ ...to, method: 'POST', ...(!keepAlive && { agent: false }) });
    c.events(req, 'req', 'socket prefinish finish response close error');
    send(req, c);
    const res = await new Promise((ok) => req.on('response', (res) => ok(c.events(res, 'res', 'data end close'))));
    await Promise.all([req.closed || when(req, 'close'), res.closed || when(res, 'close')]);
  };
}

const whole = (req, log) => req.end('ping', () => log('end callback'));
function inPieces(message, log) {
  message.write('one', () => log('write callback 1'));
  message.write(Buffer.from('two'), () => log('write callback 2'));
  message.end('three', () => log('end callback'));
}
const atEnd = (send) => (req, res, log) => req.on('end', () => send(res, log));
const atOnce = (send) => (req, res, log) => send(res, log);

(async () => {
  for (const keepAlive of [true, false]) {
    const run = (title, plan) => scene(`${title}, keepAlive ${keepAlive}`, exchange({ keepAlive, ...plan }));
    await run('whole', { send: whole, answer: atEnd(whole) });
    await run('chunked', { send: inPieces, answer: atEnd(inPieces) });
    await run('answered before the body', { send: inPieces, answer: atOnce(whole) });
    await run('body never read', { send: whole, answer: atOnce((res) => res.end()), reads: false });
    await run('async handler', { send: (req) => req.end(), answer: async (req, res) => res.end(await 'late') });
  }
})();
