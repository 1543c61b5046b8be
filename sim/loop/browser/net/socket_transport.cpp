#include "sim/loop/browser/net/socket_transport.h"

#include <fmt/format.h>

#include "sim/io/sockets/lookup.h"

namespace loopsim::browser {
namespace {

using Reader = http::MessageReader;

std::string format_request(const Request& request) {
  const auto& [host, port] = request.origin;
  const std::string name = host.contains(':') ? fmt::format("[{}]", host) : host;
  http::Headers defaults{
      {"host", port == 80 ? name : fmt::format("{}:{}", name, port)}, {"accept", "*/*"}, {"connection", "close"}};
  if (request.method != "GET" && request.method != "HEAD") {
    defaults.emplace("content-length", std::to_string(request.body.size()));
  }
  return http::format_head(fmt::format("{} {} HTTP/1.1", request.method, request.target), request.headers, defaults) +
         request.body;
}

}  // namespace

SocketTransport::SocketTransport(BrowserLoop& loop, Clock& clock, Backend& backend, const World& world)
    : loop_(loop), clock_(clock), backend_(backend), world_(world) {
  // An answer that came during a long task goes before what that task posts afterwards.
  loop.queues().gather_with([this] {
    if (!exchanges_.empty()) loop_.serve_sources();
  });
}

void SocketTransport::send(RequestId id, Request request) {
  const Origin origin = request.origin;
  const Reader reader(request.method == "HEAD" ? Reader::Kind::response_to_head : Reader::Kind::response);
  Exchange& exchange = exchanges_.emplace(id, Exchange{std::move(request), reader}).first->second;
  exchange.output.append(format_request(exchange.request));
  for (const std::string& ip : Lookup::of(world_, Routes({}), origin.host, 0, 0).work().addresses) {
    if (const auto address = Address::parse(ip, origin.port)) exchange.addresses.push_back(*address);
  }
  servers_[origin].waiting.push_back(id);
  start_waiting(origin);
}

void SocketTransport::start_waiting(const Origin& origin) {
  Server& server = servers_[origin];
  while (server.connections < connections_per_host && !server.waiting.empty()) {
    const auto next = exchanges_.find(server.waiting.front());
    server.waiting.pop_front();
    if (next != exchanges_.end()) connect(next->second);
  }
}

void SocketTransport::connect(Exchange& exchange) {
  Sockets& sockets = backend_.sockets();
  while (!exchange.addresses.empty()) {
    const Address address = exchange.addresses.front();
    exchange.addresses.pop_front();
    const auto socket = sockets.open(address.family);
    if (!socket) continue;
    exchange.socket = *socket;
    exchange.source = loop_.watch([this, &exchange] { serve(exchange); });
    ++servers_[exchange.request.origin].connections;
    if (sockets.connect(*socket, address) == 0) return serve(exchange);
    disconnect(exchange);
  }
  exchange.rest = Rest::lost;
  tell(exchange);
}

void SocketTransport::serve(Exchange& exchange) {
  Sockets& sockets = backend_.sockets();
  const SocketId socket = *exchange.socket;
  while (!exchange.output.empty()) {
    const auto count = sockets.write(socket, exchange.output.view());
    if (count == std::unexpected(EAGAIN)) break;
    if (!count && !exchange.is_connected) {
      disconnect(exchange);
      connect(exchange);
      return start_waiting(exchange.request.origin);
    }
    exchange.is_connected = true;
    exchange.output.drop(count.value_or(exchange.output.size()));
  }
  sockets.watch(socket, exchange.source, ready::to_read | (exchange.output.empty() ? 0 : ready::to_write));
  if (exchange.is_connected) receive(exchange);
}

void SocketTransport::receive(Exchange& exchange) {
  using enum Reader::Stage;
  std::array<char, 65536> buffer;
  for (;;) {
    const auto count = backend_.sockets().read(*exchange.socket, buffer);
    if (count == std::unexpected(EAGAIN)) return tell(exchange);
    exchange.input.append({buffer.data(), count.value_or(0)});
    const Reader::Stage stage = exchange.reader.read(exchange.input, &exchange.content);
    if (stage != head && stage != malformed) exchange.has_head = true;
    if (stage == complete || (stage == until_closed && count == 0)) return finish(exchange, Rest::none);
    if (stage == malformed || count.value_or(0) == 0) return finish(exchange, Rest::lost);
  }
}

void SocketTransport::disconnect(Exchange& exchange) {
  if (!exchange.socket) return;
  backend_.sockets().close(*std::exchange(exchange.socket, {}));
  loop_.unwatch(exchange.source);
  --servers_[exchange.request.origin].connections;
}

void SocketTransport::finish(Exchange& exchange, Rest rest) {
  disconnect(exchange);
  exchange.rest = rest;
  tell(exchange);
  start_waiting(exchange.request.origin);
}

void SocketTransport::tell(Exchange& exchange) {
  if (!exchange.has_head && exchange.rest == Rest::to_come) return;
  if (!std::exchange(exchange.wants_news, false)) return;
  exchange.news = loop_.queue_from_outside(TaskSource::networking, exchange.request.on_news, clock_.mark(),
                                           exchange.request.describe("response"));
}

ReplyHead SocketTransport::take_head(RequestId id) {
  const Exchange& exchange = exchanges_.at(id);
  return exchange.has_head ? ReplyHead{exchange.reader.head().status(), exchange.reader.head().headers} : ReplyHead{};
}

std::string SocketTransport::take_bytes(RequestId id) { return std::exchange(exchanges_.at(id).content, {}); }

Rest SocketTransport::ask_for_rest(RequestId id, bool /*with_head*/) {
  Exchange& exchange = exchanges_.at(id);
  exchange.wants_news = true;
  if (exchange.content.empty()) return exchange.rest;
  tell(exchange);
  return Rest::to_come;
}

void SocketTransport::wait_for(RequestId id) {
  Exchange& exchange = exchanges_.at(id);
  loop_.queues().cancel(exchange.news);
  exchange.wants_news = false;
  while (exchange.rest == Rest::to_come) {
    backend_.wait(std::nullopt);
    loop_.serve_sources();
  }
}

void SocketTransport::close(RequestId id) {
  auto closed = exchanges_.extract(id);
  loop_.queues().cancel(closed.mapped().news);
  disconnect(closed.mapped());
  start_waiting(closed.mapped().request.origin);
}

}  // namespace loopsim::browser
