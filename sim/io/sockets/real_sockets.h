#pragma once

#include <uv.h>

#include "sim/io/sockets/sockets.h"

namespace loopsim {

/// The kernel's sockets. They share an epoll set, which libuv watches as one descriptor: a uv_poll_t for each would
/// hide hang-ups, and would send a socket to the back of the ready list whenever its interest changed.
class RealSockets final : public Sockets {
 public:
  /// Whoever owns the libuv loop closes its handles before this is destroyed.
  RealSockets(Backend& backend, uv_loop_t* loop);
  RealSockets(const RealSockets&) = delete;
  RealSockets& operator=(const RealSockets&) = delete;
  ~RealSockets() override;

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
  void hand_over(SocketId id) override { open_.erase(id); }
  void take_over(SocketId id) override { open_.try_emplace(id); }

 private:
  void release(SocketId id, bool with_reset) override;
  void register_watch(SocketId id, Readiness before, const Watch& watch) override;
  OrErrno<SocketId> adopt(int descriptor);
  void collect_ready();

  Backend& backend_;
  int epoll_;
  uv_poll_t poll_{};
  ankerl::unordered_dense::map<SocketId, std::string> open_;  // To the file that it made, if any.
};

}  // namespace loopsim
