#pragma once

#include <string_view>

namespace loopsim::emit::node_parts {

/// Brings `routes` and `clients` to life, by the rules of sim/io/outside/routes.cpp and sim/io/outside/clients.cpp. It
/// needs `pipe`.
inline constexpr std::string_view outside =
    R"(// It runs in a process of its own, on loopback, so that it keeps time while this loop is blocked.
function beOutsideWorld(routes, clients) {
  const http = require('http');
  const closeness = ({ method, path }, request) => {
    const [pattern, url] = [path, request.url].map(require('querystring').unescape);
    if (method && method !== request.method) return 0;
    const byPrefix = pattern.endsWith('*') && url.startsWith(pattern.slice(0, -1)) ? pattern.length : 0;
    const byPath = pattern === url ? 2e6 : pattern === url.split('?')[0] ? 1e6 : byPrefix;
    return byPath && byPath + (method ? 0.5 : 0);
  };
  const answer = (origin) => (request, response) => {
    const route = routes
      .filter((each) => each.origin === origin && closeness(each, request) > 0)
      .reduce((best, each) => (best && closeness(best, request) >= closeness(each, request) ? best : each), null);
    const { latencyMs, status, headers, body, fail } = route || { fail: 'reset' };
    const { socket } = request;
    request.resume().on('end', () => setTimeout(() => {
      if (fail === 'reset' && socket.resetAndDestroy) socket.resetAndDestroy();
      else if (fail && fail !== 'hang') socket.destroy();
      if (fail) return;
      response.statusCode = status;
      for (const header of [['content-type', 'text/plain'], ...headers]) response.setHeader(...header);
      response.end(body);
    }, latencyMs));
  };
  const serve = ({ origin, fail }) => new Promise((ok) => {
    const server = http.createServer(answer(origin)).listen(0, '127.0.0.1', () => {
      ok([origin, server.address().port]);
      if (fail === 'refused') server.close();
    });
  });

  const listening = new Map();
  const serverFor = ({ port }) => (port ? listening.get(port) : listening.values().next().value);
  const arrive = (group, due, left) => left > 0 && setTimeout(() => {
    const { method, path, headers, body } = group;
    const server = serverFor(group);
    if (server) {
      const request = http.request({ ...server, method, path, agent: false }, (reply) => reply.resume());
      for (const header of headers) request.setHeader(...header);
      request.on('error', () => {}).end(body);
    }
    arrive(group, due + group.everyMs, left - 1);
  }, Math.max(due - Date.now(), 0));
  const waiting = new Set(clients.filter((group) => group.atMs === null));
  require('readline').createInterface({ input: process.stdin }).on('close', () => process.exit()).on('line', (line) => {
    const [event, host, port] = JSON.parse(line);
    if (event === 'close') listening.delete(port);
    else listening.set(port, { host, port });
    for (const group of waiting) if (serverFor(group) && waiting.delete(group)) arrive(group, Date.now(), group.count);
  });

  Promise.all([...new Map(routes.map((route) => [route.origin, route])).values()].map(serve)).then((ports) => {
    require('fs').appendFileSync(1, JSON.stringify(ports));
    require('fs').closeSync(1);
    for (const group of clients) if (group.atMs !== null) arrive(group, Date.now() + group.atMs, group.count);
  });
}

// Connections to a route's host and port go to that process, and it hears of each server here.
{
  const [fs, net, dns] = ['fs', 'net', 'dns'].map(require);
  const [setUp, news, ports] = [pipe(), pipe(), pipe()];
  const stdio = [news.reader, ports.writer, 'inherit', setUp.reader];
  const script = `(${beOutsideWorld})(...JSON.parse(require('fs').readFileSync(3)))`;
  require('child_process').spawn(process.execPath, ['-e', script], { stdio }).unref();
  [news.reader, ports.writer, setUp.reader].forEach((end) => fs.closeSync(end));
  fs.appendFileSync(setUp.writer, JSON.stringify([routes, clients]));
  fs.closeSync(setUp.writer);
  const portOfOrigin = new Map(JSON.parse(fs.readFileSync(ports.reader)));

  const { lookup } = dns;
  dns.lookup = (host, ...rest) => {
    const route = routes.find((each) => each.origin.startsWith(`${host} `));
    if (!route) return lookup(host, ...rest);
    const done = rest.pop();
    const error = Object.assign(new Error(`getaddrinfo ENOTFOUND ${host}`), { code: 'ENOTFOUND' });
    if (route.fail === 'dns') return setTimeout(done, route.latencyMs, error);
    return lookup('localhost', { ...rest[0], family: 4, hints: 0 }, done);
  };

  const { connect } = net.Socket.prototype;
  net.Socket.prototype.connect = function (...args) {
    const [options, done] = Array.isArray(args[0]) ? args[0] : net._normalizeArgs(args);
    const port = portOfOrigin.get(`${options.host || 'localhost'} ${options.port}`);
    if (!port) return connect.apply(this, args);
    return connect.call(this, { ...options, port, host: net.isIP(options.host) ? '127.0.0.1' : options.host }, done);
  };

  const { listen } = net.Server.prototype;
  net.Server.prototype.listen = function (...args) {
    this.prependOnceListener('listening', () => {
      const { address, port } = this.address();
      const host = address === '::' || address === '0.0.0.0' ? '127.0.0.1' : address;
      const tell = (event) => port && fs.writeSync(news.writer, `${JSON.stringify([event, host, port])}\n`);
      tell('listening');
      this.once('close', () => tell('close'));
    });
    return listen.apply(this, args);
  };
}
)";

}  // namespace loopsim::emit::node_parts
