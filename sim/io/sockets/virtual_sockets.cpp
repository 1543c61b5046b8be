#include "sim/io/sockets/virtual_sockets.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

namespace loopsim {
namespace {

// Linux's defaults.
constexpr int first_ephemeral_port = 32768;
constexpr int ephemeral_ports = 28232;
constexpr unsigned longest_backlog = 4096;
constexpr int syn_retries = 6;

bool covers(const Address& bound, BindOptions options, const Address& address) {
  if (bound.host == address.host) return true;
  return bound.is_any() && (bound.family == address.family || (address.family == Family::ipv4 && !options.ipv6_only));
}

auto at_port(auto& by_port, std::uint16_t port) {
  const auto [first, last] = by_port.equal_range(port);
  return std::ranges::subrange(first, last);
}

}  // namespace

VirtualSockets::Socket* VirtualSockets::find(SocketId id) {
  return sockets_.has(std::bit_cast<Slab<Socket>::Handle>(id)) ? &at(id) : nullptr;
}

VirtualSockets::Socket& VirtualSockets::at(SocketId id) { return sockets_[std::bit_cast<Slab<Socket>::Handle>(id)]; }

VirtualSockets::Socket& VirtualSockets::add(Family family) {
  const auto handle = sockets_.add({.family = family});
  sockets_[handle].id = std::bit_cast<SocketId>(handle);
  return sockets_[handle];
}

VirtualSockets::Socket& VirtualSockets::enter(SocketId id, Call call) {
  if (!outside_now_) {
    clock_->spend(warm_[std::to_underlying(call)] ? costs_.socket_call : costs_.first_socket_call);
    warm_.set(std::to_underlying(call));
    caller_->catch_up();
  }
  return at(id);
}

OrErrno<SocketId> VirtualSockets::open(Family family) { return add(family).id; }

Errno VirtualSockets::bind(SocketId id, const Address& address, BindOptions options) {
  Socket& socket = at(id);
  if (socket.local) return EINVAL;
  if (!address.is_local()) return EADDRNOTAVAIL;
  socket.options = options;
  return is_taken(socket, address.unmapped()) ? EADDRINUSE : take_port(socket, address.unmapped());
}

// With SO_REUSEADDR, which libuv sets, only a listener keeps others from its address.
bool VirtualSockets::is_taken(const Socket& socket, const Address& address) {
  return std::ranges::any_of(at_port(by_port_, address.port) | std::views::values, [&](SocketId id) {
    const Socket& other = at(id);
    if (id == socket.id || !other.local || other.state != State::listening) return false;
    if (socket.options.reuse_port && other.options.reuse_port) return false;
    return covers(*other.local, other.options, address) || covers(address, socket.options, *other.local);
  });
}

Errno VirtualSockets::take_port(Socket& socket, Address address) {
  if (address.port == 0 && address.family != Family::path) {
    if (by_port_.size() >= ephemeral_ports) return EADDRNOTAVAIL;
    do {
      address.port = static_cast<std::uint16_t>(first_ephemeral_port + (ports_() % ephemeral_ports));
    } while (by_port_.contains(address.port));
  }
  by_port_.emplace(address.port, socket.id);
  socket.local = std::move(address);
  socket.owns_port = true;
  return 0;
}

Errno VirtualSockets::listen(SocketId id, int backlog) {
  Socket& socket = enter(id, Call::listen);
  if (socket.state != State::fresh || !socket.local) return EINVAL;
  if (is_taken(socket, *socket.local)) return EADDRINUSE;
  socket.state = State::listening;
  socket.backlog = std::min(static_cast<unsigned>(backlog), longest_backlog);
  return 0;
}

OrErrno<SocketId> VirtualSockets::accept(SocketId id) {
  Socket& listener = enter(id, Call::accept);
  if (listener.unaccepted.empty()) return std::unexpected(EAGAIN);
  const SocketId accepted = listener.unaccepted.front();
  listener.unaccepted.pop_front();
  return accepted;
}

Errno VirtualSockets::connect(SocketId id, const Address& address) {
  Socket& client = enter(id, Call::connect);
  if (client.state != State::fresh) return client.state == State::connecting ? EALREADY : EISCONN;
  if (!address.is_local()) return ENETUNREACH;
  client.remote = address.is_any() ? Address::loopback(address.family, address.port) : address.unmapped();
  if (address.family == Family::path) {
    const Errno error = reach_listener(client);
    return error == ECONNREFUSED && !address.host.starts_with('\0') ? ENOENT : error;
  }
  const Address source = Address::loopback(client.remote.family);
  if (!client.local) {
    if (const Errno error = take_port(client, source)) return error;
  } else if (client.local->is_any()) {
    client.local = Address::loopback(source.family, client.local->port);
  }
  client.state = State::connecting;
  send_syn(client, 0);
  return 0;
}

// A listener whose backlog is full ignores it, and the client tries again after 1, 2, 4... seconds.
void VirtualSockets::send_syn(Socket& client, int attempt) {
  const Errno error = attempt > syn_retries ? ETIMEDOUT : reach_listener(client);
  if (error == EAGAIN) {
    plan_outside(now() + std::chrono::seconds(1 << attempt), [this, id = client.id, attempt] {
      if (Socket* waiting = find(id)) send_syn(*waiting, attempt + 1);
    });
  } else if (error != 0) {
    client.state = State::broken;
    client.error = error;
    wake(client);
  }
}

// One that is bound to the very address beats one that is bound to any. Equals share the port, and one is drawn.
VirtualSockets::Socket* VirtualSockets::find_listener(const Address& address) {
  std::vector<Socket*> exact;
  std::vector<Socket*> general;
  for (const SocketId id : at_port(by_port_, address.port) | std::views::values) {
    Socket& socket = at(id);
    if (socket.state != State::listening || !socket.local || !covers(*socket.local, socket.options, address)) continue;
    (socket.local->is_any() ? general : exact).push_back(&socket);
  }
  const auto& best = exact.empty() ? general : exact;
  if (best.empty()) return nullptr;
  return best[best.size() == 1 ? 0 : ports_() % best.size()];
}

Errno VirtualSockets::reach_listener(Socket& client) {
  Socket* listener = find_listener(client.remote);
  if (listener == nullptr) return ECONNREFUSED;
  if (listener->unaccepted.size() > listener->backlog) return EAGAIN;
  Socket& server = add(listener->family);
  server.local = client.remote;
  server.remote = client.local.value_or(Address::any(client.family));
  server.peer = client.id;
  client.peer = server.id;
  server.state = client.state = State::connected;
  listener->unaccepted.push_back(server.id);
  wake(client);
  wake(*listener);
  return 0;
}

Errno VirtualSockets::take_error(SocketId id) { return std::exchange(at(id).error, 0); }

OrErrno<Address> VirtualSockets::local_address(SocketId id) {
  const Socket& socket = at(id);
  return socket.local.value_or(Address::any(socket.family)).seen_from(socket.family);
}

OrErrno<Address> VirtualSockets::peer_address(SocketId id) {
  const Socket& socket = at(id);
  if (socket.state != State::connected || (socket.sent_end && socket.got_end)) return std::unexpected(ENOTCONN);
  return socket.remote.seen_from(socket.family);
}

void VirtualSockets::release(SocketId id, bool with_reset) {
  Socket& socket = enter(id, Call::close);
  for (const SocketId unaccepted : socket.unaccepted) {
    if (Socket* client = find(at(unaccepted).peer)) reset(*client);
    sockets_.take(std::bit_cast<Slab<Socket>::Handle>(unaccepted));
  }
  Socket* peer = find(socket.peer);
  const bool is_over = socket.sent_end && socket.got_end && socket.family != Family::path;
  // To close with bytes unread is to reset.
  if (peer != nullptr && !is_over) with_reset || !socket.inbox.empty() ? reset(*peer) : send_end(socket);
  if (socket.acks.timer) agenda_.cancel(*socket.acks.timer);
  if (socket.owns_port && socket.local) {
    const auto owners = at_port(by_port_, socket.local->port);
    by_port_.erase(std::ranges::find(owners, id, [](const auto& owner) { return owner.second; }));
  }
  sockets_.take(std::bit_cast<Slab<Socket>::Handle>(id));
  if (peer != nullptr) wake(*peer);
  // So that the next poll finds it stale, and forgets it.
  if (const Watch* watch = find_watch(id); watch != nullptr && by_source_.contains({watch->poller, watch->source})) {
    watch->poller->make_ready(watch->source);
  }
}

}  // namespace loopsim
