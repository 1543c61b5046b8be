#include "sim/io/outside/route_servers.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "sim/io/outside/http_message.h"

namespace loopsim {
namespace {

using Failure = Route::Failure;
using Reader = http::MessageReader;

std::string format_response(const Route& route, const http::Head& request, bool keeps_alive) {
  const bool has_body = route.status != 204 && route.status != 304;
  http::Headers defaults{{"connection", keeps_alive ? "keep-alive" : "close"}};
  if (has_body)
    defaults.insert({{"content-length", std::to_string(route.body.size())}, {"content-type", "text/plain"}});
  const std::string status_line = fmt::format("HTTP/1.1 {} {}", route.status, http::reason_phrase(route.status));
  return http::format_head(status_line, route.headers, defaults) +
         (has_body && request.first != "HEAD" ? route.body : "");
}

}  // namespace

/// Answers its requests one at a time.
class RouteServers::Connection final : public PeerConnection {
 public:
  Connection(RouteServers& servers, Origin origin, SocketId socket)
      : PeerConnection(servers.loop_, socket), servers_(servers), origin_(std::move(origin)) {}

 private:
  void proceed() override {
    if (error != 0) return close();
    if (is_answering_) return;
    const Reader::Stage stage = reader_.read(input);
    if (stage == Reader::Stage::complete) return plan_answer();
    if (stage == Reader::Stage::malformed) send("HTTP/1.1 400 Bad Request\r\nconnection: close\r\n\r\n");
    if (stage == Reader::Stage::malformed || has_ended) return close_once_sent();
    if (stage != Reader::Stage::head && reader_.head().has("expect", "100-continue") &&
        !std::exchange(has_invited_, true)) {
      send("HTTP/1.1 100 Continue\r\n\r\n");
    }
  }

  const Route& route() {
    static const Route not_found{.status = 404, .body = "not found"};
    static const Route unreachable{.failure = Failure::reset};
    const http::Head& request = reader_.head();
    if (const Route* found = servers_.routes_.find(origin_, request.first, request.second)) return *found;
    if (servers_.first_unrouted_.empty()) {
      servers_.first_unrouted_ = fmt::format("{} {}{}", request.first, origin_.host, request.second);
    }
    return origin_.host.empty() ? not_found : unreachable;
  }

  void plan_answer() {
    const Route& chosen = route();
    is_answering_ = chosen.failure != Failure::hang;
    if (is_answering_) {
      loop_.after(loop_.now(), chosen.latency, [this, self = shared_from_this(), &chosen] { answer(chosen); });
    } else if (has_ended) {
      close();
    }
  }

  void answer(const Route& chosen) {
    if (!is_open()) return;
    if (chosen.failure != Failure::none) return close(chosen.failure != Failure::close);
    const http::Head request = std::exchange(reader_, Reader(Reader::Kind::request)).head();
    const bool keeps_alive =
        request.third == "HTTP/1.0" ? request.has("connection", "keep-alive") : !request.has("connection", "close");
    is_answering_ = has_invited_ = false;
    send(format_response(chosen, request, keeps_alive));
    keeps_alive ? proceed() : close_once_sent();
  }

  RouteServers& servers_;
  Origin origin_;
  Reader reader_{Reader::Kind::request};
  bool is_answering_ = false;
  bool has_invited_ = false;
};

RouteServers::RouteServers(PeerLoop& loop, const Routes& routes) : loop_(loop), routes_(routes) {
  if (routes.all().empty()) return;
  const Address refusing = serve({}, true);
  for (const Route& route : routes.all()) {
    if (route.failure == Failure::dns || addresses_.contains(route.origin)) continue;
    const Address served = route.failure == Failure::refused ? refusing : serve(route.origin, false);
    addresses_.emplace(route.origin, served);
    const auto named = routes.address_of(route.origin);
    if (!named) continue;
    destinations_.emplace(*named, served);
    if (!named->is_local()) destinations_.emplace(Address{named->family, named->host}, refusing);
  }
}

// A port that is bound and not listened on refuses, and nobody else can take it.
Address RouteServers::serve(const Origin& origin, bool refuses) {
  constexpr int backlog = 4096;
  Sockets& sockets = loop_.sockets();
  const auto listener = sockets.open(Family::ipv4);
  Errno error = listener ? sockets.bind(*listener, Address::loopback(Family::ipv4), {}) : listener.error();
  if (error == 0 && !refuses) error = sockets.listen(*listener, backlog);
  if (error != 0) throw Halt::refusal("cannot serve world.network: " + std::generic_category().message(error));
  if (!refuses) {
    loop_.watch(*listener, ready::to_read, [this, origin, id = *listener] {
      while (const auto accepted = loop_.sockets().accept(id))
        std::make_shared<Connection>(*this, origin, *accepted)->start();
    });
  }
  return sockets.local_address(*listener).value();
}

Address RouteServers::destination(const Address& address) const {
  auto found = destinations_.find(address);
  if (found == destinations_.end()) found = destinations_.find({address.family, address.host});
  return found == destinations_.end() ? address : found->second;
}

}  // namespace loopsim
