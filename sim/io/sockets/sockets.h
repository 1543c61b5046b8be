#pragma once

#include <cerrno>
#include <expected>
#include <span>
#include <string_view>

#include "sim/io/backend.h"
#include "sim/io/sockets/address.h"

namespace loopsim {

using SocketId = std::uint64_t;

/// A value of `errno`; 0 is success.
using Errno = int;

template <class T>
using OrErrno = std::expected<T, Errno>;

/// A set of the bits in `ready`.
using Readiness = unsigned;

namespace ready {
inline constexpr Readiness to_read = 1;
inline constexpr Readiness to_write = 2;
// These two are found whatever the interest, as long as there is one.
inline constexpr Readiness hung_up = 4;
inline constexpr Readiness failed = 8;
}  // namespace ready

struct BindOptions {
  bool ipv6_only = false;
  bool reuse_port = false;
};

/// Non-blocking stream sockets. Each call means what the Linux system call of its name does, and one that would block
/// fails with EAGAIN.
class Sockets {
 public:
  virtual ~Sockets() = default;

  virtual OrErrno<SocketId> open(Family family) = 0;
  virtual Errno bind(SocketId id, const Address& address, BindOptions options) = 0;
  virtual Errno listen(SocketId id, int backlog) = 0;
  virtual OrErrno<SocketId> accept(SocketId id) = 0;
  /// Success only begins it. Once the socket is ready to write, `take_error` says how it went.
  virtual Errno connect(SocketId id, const Address& address) = 0;
  virtual Errno take_error(SocketId id) = 0;

  /// 0 bytes is the end of the stream.
  virtual OrErrno<std::size_t> read(SocketId id, std::span<char> buffer) = 0;
  virtual OrErrno<std::size_t> write(SocketId id, std::string_view bytes) = 0;
  virtual void set_no_delay(SocketId id, bool no_delay) = 0;
  /// Ends the writing side.
  virtual Errno shutdown(SocketId id) = 0;
  /// It also removes the path that the socket was bound to.
  void close(SocketId id, bool with_reset = false);

  virtual OrErrno<Address> local_address(SocketId id) = 0;
  virtual OrErrno<Address> peer_address(SocketId id) = 0;

  /// Has each poll report the source while the socket is ready in one of those ways. As with libuv, the kernel hears of
  /// a change only when the next poll begins.
  void watch(SocketId id, SourceId source, Readiness interest);
  /// What the last poll that reported the socket found, less what is no longer of interest.
  [[nodiscard]] Readiness found(SocketId id) const;

  // For a socket that nobody watches, to pass from one loop's sockets to another's.
  virtual void hand_over(SocketId /*id*/) {}
  virtual void take_over(SocketId /*id*/) {}

  // For the backend.
  [[nodiscard]] bool has_changed_watches() const;
  void register_watches();
  /// Drops the watches of a loop that has ended.
  virtual void forget(const Backend& poller);

 protected:
  struct Watch {
    Backend* poller = nullptr;
    SourceId source = 0;
    Readiness wanted = 0;
    Readiness registered = 0;
    Readiness found = 0;
    bool changed = false;
  };

  static Readiness among(Readiness state, Readiness interest) {
    return interest == 0 ? 0 : state & (interest | ready::hung_up | ready::failed);
  }
  Watch* find_watch(SocketId id);

  Backend* caller_ = nullptr;  ///< Where several loops share the sockets: the one that is running.

 private:
  virtual void release(SocketId id, bool with_reset) = 0;
  /// epoll_ctl.
  virtual void register_watch(SocketId id, Readiness before, const Watch& watch) = 0;

  ankerl::unordered_dense::map<SocketId, Watch> watches_;
  ankerl::unordered_dense::map<const Backend*, std::vector<SocketId>> changed_;
};

}  // namespace loopsim
