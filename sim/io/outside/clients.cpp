#include "sim/io/outside/clients.h"

#include <fmt/format.h>
#include <uv.h>

#include <algorithm>

#include "sim/io/outside/http_message.h"

namespace loopsim {
namespace {

using Reader = http::MessageReader;

bool is_for(const ClientGroup& group, const Address& address) { return !group.port || group.port == address.port; }

std::string format_request(const ClientGroup& group, std::uint16_t port) {
  http::Headers defaults{{"host", fmt::format("localhost:{}", port)}, {"connection", "close"}};
  if (!group.body.empty()) defaults.emplace("content-length", std::to_string(group.body.size()));
  return http::format_head(fmt::format("{} {} HTTP/1.1", group.method, group.target), group.headers, defaults) +
         group.body;
}

}  // namespace

class Clients::Connection final : public PeerConnection {
 public:
  Connection(Clients& clients, const ClientGroup& group, Instant arrival, SocketId socket)
      : PeerConnection(clients.loop_, socket),
        clients_(clients),
        arrival_(arrival),
        reader_(group.method == "HEAD" ? Reader::Kind::response_to_head : Reader::Kind::response) {}

  using PeerConnection::send;

 private:
  void proceed() override {
    const Reader::Stage stage = reader_.read(input);
    if (stage == Reader::Stage::complete || (stage == Reader::Stage::until_closed && has_ended && error == 0)) {
      clients_.figures_.latency.add(loop_.now().at - arrival_);
      ++clients_.figures_.statuses[reader_.head().status()];
    } else if (stage == Reader::Stage::malformed) {
      clients_.fail(EPROTO);
    } else if (has_ended) {
      clients_.fail(error == 0 ? ECONNRESET : error);
    } else {
      return;
    }
    close();
  }

  Clients& clients_;
  Instant arrival_;
  Reader reader_;
};

Clients::Clients(PeerLoop& loop, std::span<const ClientGroup> groups) : loop_(loop) {
  for (const ClientGroup& group : groups)
    group.first ? plan(group, Moment{*group.first}, 0) : waiting_.push_back(&group);
}

void Clients::note_listening(const Address& address) {
  listening_.push_back(address);
  std::erase_if(waiting_, [&](const ClientGroup* group) {
    if (is_for(*group, address)) plan(*group, loop_.now(), 0);
    return is_for(*group, address);
  });
}

void Clients::note_closed(const Address& address) {
  if (const auto found = std::ranges::find(listening_, address); found != listening_.end()) listening_.erase(found);
}

void Clients::plan(const ClientGroup& group, Moment start, std::uint64_t number) {
  if (group.count == number) return;
  loop_.after(start, {}, [this, &group, start, number] {
    arrive(group, start);
    plan(group, start + group.interval, number + 1);
  });
}

void Clients::arrive(const ClientGroup& group, Moment due) {
  ++figures_.arrived;
  const auto server = std::ranges::find_if(listening_, [&](const Address& address) { return is_for(group, address); });
  if (server == listening_.end()) return fail(ECONNREFUSED);
  const Address address = server->is_any() ? Address::loopback(server->family, server->port) : *server;
  const auto socket = loop_.sockets().open(address.family);
  if (!socket) return fail(socket.error());
  if (const Errno error = loop_.sockets().connect(*socket, address)) {
    loop_.close(*socket, false);
    return fail(error);
  }
  const auto connection = std::make_shared<Connection>(*this, group, due.at, *socket);
  connection->start();
  connection->send(format_request(group, address.port));
}

void Clients::fail(Errno error) { ++figures_.failures[uv_err_name(-error)]; }

}  // namespace loopsim
