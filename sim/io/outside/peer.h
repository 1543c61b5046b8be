#pragma once

#include <functional>

#include "sim/io/sockets/byte_queue.h"
#include "sim/io/sockets/sockets.h"

namespace loopsim {

/// What the peers outside a program run on: the agenda of a virtual run, or a thread.
class PeerLoop {
 public:
  using Action = std::function<void()>;

  virtual ~PeerLoop() = default;

  virtual Sockets& sockets() = 0;
  virtual Moment now() = 0;
  virtual void after(Moment start, Duration delay, Action action) = 0;
  /// The action must go on until a call would block, and may find that there is nothing to do. It replaces the last
  /// one.
  virtual void watch(SocketId id, Readiness interest, Action action) = 0;
  virtual void close(SocketId id, bool with_reset) = 0;
};

/// A peer's end of a connection, which its PeerLoop keeps until it is closed.
class PeerConnection : public std::enable_shared_from_this<PeerConnection> {
 public:
  PeerConnection(PeerLoop& loop, SocketId socket) : loop_(loop), socket_(socket) {}
  virtual ~PeerConnection() = default;

  void start();

 protected:
  /// Deals with `input`, `has_ended` and `error`, any of which may have changed.
  virtual void proceed() = 0;

  void send(std::string_view bytes);
  void close(bool with_reset = false);
  void close_once_sent();
  [[nodiscard]] bool is_open() const { return is_open_ && !closes_once_sent_; }

  PeerLoop& loop_;
  ByteQueue input;
  bool has_ended = false;
  Errno error = 0;

 private:
  void serve();
  void flush();

  SocketId socket_;
  ByteQueue output_;
  bool is_open_ = true;
  bool closes_once_sent_ = false;
};

}  // namespace loopsim
