#pragma once

#include <bitset>
#include <list>
#include <map>
#include <random>

#include "sim/core/slab.h"
#include "sim/io/agenda.h"
#include "sim/io/sockets/byte_queue.h"
#include "sim/io/sockets/sockets.h"

namespace loopsim {

/// Linux's loopback interface and Unix sockets, in memory. What is sent arrives within the call that sends it.
/// virtual_sockets.cpp makes connections, virtual_sockets_transfer.cpp moves bytes, and virtual_sockets_poll.cpp is
/// epoll.
class VirtualSockets final : public Sockets {
 public:
  VirtualSockets(Backend& backend, Clock& clock, Agenda& agenda, const World& world)
      : agenda_(agenda), costs_(world.costs), ports_(world.seed) {
    serve(backend, clock);
  }

  /// The calls that follow are that loop's.
  void serve(Backend& backend, Clock& clock) {
    caller_ = &backend;
    clock_ = &clock;
  }

  OrErrno<SocketId> open(Family family) override;
  Errno bind(SocketId id, const Address& address, BindOptions options) override;
  Errno listen(SocketId id, int backlog) override;
  OrErrno<SocketId> accept(SocketId id) override;
  Errno connect(SocketId id, const Address& address) override;
  Errno take_error(SocketId id) override;
  OrErrno<std::size_t> read(SocketId id, std::span<char> buffer) override;
  OrErrno<std::size_t> write(SocketId id, std::string_view bytes) override;
  void set_no_delay(SocketId id, bool no_delay) override;
  Errno shutdown(SocketId id) override;
  OrErrno<Address> local_address(SocketId id) override;
  OrErrno<Address> peer_address(SocketId id) override;

  void forget(const Backend& poller) override;

  // For the backend's poll.
  /// Whether the source is a socket's, and has no reason to be on the ready list. If it has one, that is what the poll
  /// found.
  bool is_stale(SourceId source);
  /// Whether the acknowledgement of its end may have put it on the ready list since that moment. Only one poll is told.
  bool take_late_ack(SourceId source, Moment since);
  [[nodiscard]] bool owns(SourceId source) const { return by_source_.contains({caller_, source}); }

  // For peers outside the program, whose calls cost it nothing and happen at moments that its clock may have passed.
  void act_outside(Moment moment, const std::function<void()>& action);
  Agenda::Id plan_outside(Moment moment, std::function<void()> action);
  /// In place of `watch`: the action follows each change in the socket's state.
  void watch_outside(SocketId id, std::function<void()> action);
  Moment now() { return outside_now_ ? *outside_now_ : clock_->mark(); }

 private:
  enum class Call : std::uint8_t { listen, accept, connect, read, write, shutdown, close, count };
  enum class State : std::uint8_t { fresh, listening, connecting, connected, broken };

  /// When a receiver acknowledges, which is what Nagle's algorithm at the other end waits for.
  struct Acks {
    int quick = 16;            ///< How many more segments are acknowledged at once, as at a connection's start.
    bool interactive = false;  ///< It answers what it gets, so it waits for an answer to carry the acknowledgement.
    std::optional<Moment> last_received;
    std::optional<Moment> due;
    std::optional<Agenda::Id> timer;
  };

  struct Socket {
    SocketId id = 0;
    Family family = Family::ipv4;
    State state = State::fresh;
    std::optional<Address> local;
    BindOptions options;
    bool owns_port = false;
    Errno error = 0;

    std::size_t backlog = 0;
    std::list<SocketId> unaccepted;

    Address remote;
    SocketId peer = 0;
    ByteQueue inbox;
    std::size_t held = 0;  ///< Bytes at the back of the inbox that the peer has yet to send.
    bool no_delay = false;
    bool sent_end = false;
    bool got_end = false;
    Acks acks;
    std::optional<Moment> ended_first;  ///< When it sent its end, if the peer had not.

    std::function<void()> outside_action;
    bool is_woken = false;
  };

  Socket* find(SocketId id);
  Socket& at(SocketId id);
  Socket& add(Family family);
  /// Begins a system call.
  Socket& enter(SocketId id, Call call);

  Errno take_port(Socket& socket, Address address);
  bool is_taken(const Socket& socket, const Address& address);
  Socket* find_listener(const Address& address);
  Errno reach_listener(Socket& client);
  void send_syn(Socket& client, int attempt);
  void release(SocketId id, bool with_reset) override;

  void transmit(Socket& from, Socket& to);
  void acknowledge(Socket& receiver);
  void expire_ack(Socket& receiver);
  void send_end(Socket& from);
  void reset(Socket& socket);
  Readiness readiness(const Socket& socket);

  void register_watch(SocketId id, Readiness before, const Watch& watch) override;
  void wake(Socket& socket);

  Clock* clock_ = nullptr;
  Agenda& agenda_;
  const Costs& costs_;
  std::mt19937 ports_;
  Slab<Socket> sockets_;
  std::multimap<std::uint16_t, SocketId> by_port_;  // Unix sockets are all at port 0.
  ankerl::unordered_dense::map<std::pair<const Backend*, SourceId>, SocketId> by_source_;
  std::bitset<static_cast<std::size_t>(Call::count)> warm_;
  std::optional<Moment> outside_now_;
};

}  // namespace loopsim
