#include <algorithm>
#include <utility>

#include "sim/io/sockets/virtual_sockets.h"

namespace loopsim {
namespace {

constexpr std::size_t full_segment = 32768;
constexpr Duration interactive_within = from_ms(40);
constexpr Cost ack_delay{from_ms(40), from_ms(42), from_ms(48)};

/// How much Linux takes on a new connection before the other end reads any.
constexpr std::size_t capacity(Family family) { return family == Family::path ? 219'264 : 2'600'000; }

}  // namespace

OrErrno<std::size_t> VirtualSockets::read(SocketId id, std::span<char> buffer) {
  Socket& socket = enter(id, Call::read);
  const std::size_t count = std::min(buffer.size(), socket.inbox.size() - socket.held);
  if (count == 0) {
    if (socket.got_end) return 0;
    if (socket.error != 0) return std::unexpected(std::exchange(socket.error, 0));
    if (socket.state == State::broken) return 0;
    return std::unexpected(socket.state == State::fresh ? ENOTCONN : EAGAIN);
  }
  socket.inbox.view().copy(buffer.data(), count);
  socket.inbox.drop(count);
  if (!socket.acks.interactive && socket.inbox.size() == socket.held) acknowledge(socket);
  // The room that this makes matters only to a peer that may have run out of it.
  Socket* peer = find(socket.peer);
  if (peer != nullptr && socket.inbox.size() + count > capacity(socket.family) / 2) wake(*peer);
  return count;
}

OrErrno<std::size_t> VirtualSockets::write(SocketId id, std::string_view bytes) {
  Socket& socket = enter(id, Call::write);
  const bool is_tcp = socket.family != Family::path;
  if (socket.error != 0 && is_tcp) return std::unexpected(std::exchange(socket.error, 0));
  if (socket.state == State::connecting) return std::unexpected(EAGAIN);
  if (socket.state != State::connected || socket.sent_end) return std::unexpected(EPIPE);
  if (bytes.empty()) return 0;
  Socket* peer = find(socket.peer);
  if (peer == nullptr) {
    if (!is_tcp) return std::unexpected(EPIPE);
    reset(socket);  // The bytes do leave, and a reset comes back.
    return std::min(bytes.size(), capacity(socket.family));
  }
  bytes = bytes.substr(0, capacity(socket.family) - peer->inbox.size());
  if (bytes.empty()) return std::unexpected(EAGAIN);
  expire_ack(socket);
  expire_ack(*peer);
  peer->inbox.append(bytes);
  peer->held += bytes.size();
  // Nagle's algorithm: a small segment waits until the last one is acknowledged.
  if (socket.no_delay || !peer->acks.due || peer->held >= full_segment) {
    transmit(socket, *peer);
  } else if (!peer->acks.timer) {
    peer->acks.timer = plan_outside(*peer->acks.due, [this, peer] {
      peer->acks.interactive = false;
      acknowledge(*peer);
    });
  }
  return bytes.size();
}

void VirtualSockets::transmit(Socket& from, Socket& to) {
  const bool is_small = std::exchange(to.held, 0) < full_segment;
  wake(to);
  if (from.family == Family::path) return;
  if (!to.no_delay && !from.acks.interactive && from.acks.last_received) {
    from.acks.interactive = !agenda_.timeline().has_happened({*from.acks.last_received + interactive_within}, now());
  }
  to.acks.last_received = now();
  const bool is_quick = !to.acks.interactive && to.acks.quick > 0;
  if (is_quick) --to.acks.quick;
  if (is_quick || !is_small || from.no_delay) {
    acknowledge(to);
  } else {
    to.acks.due = agenda_.timeline().after(now(), ack_delay);
  }
  acknowledge(from);  // Every segment carries an acknowledgement.
}

void VirtualSockets::acknowledge(Socket& receiver) {
  receiver.acks.due.reset();
  if (const auto timer = std::exchange(receiver.acks.timer, {})) agenda_.cancel(*timer);
  Socket* sender = find(receiver.peer);
  if (receiver.held > 0 && sender != nullptr) transmit(*sender, receiver);
}

// While nothing waits for a delayed acknowledgement, it has no entry in the agenda.
void VirtualSockets::expire_ack(Socket& receiver) {
  Acks& acks = receiver.acks;
  if (!acks.due || acks.timer || !agenda_.timeline().has_happened({*acks.due}, now())) return;
  acks.interactive = false;
  acks.due.reset();
}

void VirtualSockets::set_no_delay(SocketId id, bool no_delay) {
  Socket& socket = at(id);
  socket.no_delay = no_delay;
  if (Socket* peer = find(socket.peer); peer != nullptr && no_delay) acknowledge(*peer);
}

Errno VirtualSockets::shutdown(SocketId id) {
  Socket& socket = enter(id, Call::shutdown);
  if (socket.state != State::connected) return ENOTCONN;
  send_end(socket);
  wake(socket);
  return 0;
}

void VirtualSockets::send_end(Socket& from) {
  from.sent_end = true;
  Socket* to = find(from.peer);
  if (to == nullptr) return;
  if (from.family != Family::path && !from.got_end) from.ended_first = now();
  to->got_end = true;
  acknowledge(*to);
  wake(*to);
  acknowledge(from);
}

// What has arrived can still be read.
void VirtualSockets::reset(Socket& socket) {
  if (socket.state == State::broken) return;
  socket.state = State::broken;
  socket.error = socket.got_end && !socket.sent_end ? EPIPE : ECONNRESET;
  socket.peer = 0;
  wake(socket);
}

// tcp_poll in Linux's net/ipv4/tcp.c.
Readiness VirtualSockets::readiness(const Socket& socket) {
  constexpr Readiness over = ready::to_read | ready::to_write | ready::hung_up;
  switch (socket.state) {
    case State::fresh: return ready::to_write | ready::hung_up;
    case State::listening: return socket.unaccepted.empty() ? 0 : ready::to_read;
    case State::connecting: return 0;
    case State::broken: return socket.error == 0 ? over : over | ready::failed;
    case State::connected: break;
  }
  const Socket* peer = find(socket.peer);
  if (socket.got_end && (socket.sent_end || (socket.family == Family::path && peer == nullptr))) return over;
  const bool has_bytes = socket.got_end || socket.inbox.size() > socket.held;
  const bool has_room = socket.sent_end || peer == nullptr || peer->inbox.size() <= capacity(socket.family) * 2 / 3;
  return (has_bytes ? ready::to_read : 0) | (has_room ? ready::to_write : 0);
}

}  // namespace loopsim
