#pragma once

#include "sim/io/sockets/byte_queue.h"
#include "sim/io/sockets/sockets.h"
#include "sim/loop/node/node_loop.h"

namespace loopsim {

struct SocketEvent {
  enum class Kind : std::uint8_t { connection, connected, data, end, written, shut_down, closed };

  Kind kind;
  Errno error = 0;         ///< With `end`, 0 is the end of the stream.
  std::string_view bytes;  ///< With `data`. They do not outlive the call.
  SocketId accepted = 0;   ///< With `connection`: for `adopt`.
};

/// libuv's handle for a TCP or Unix socket (src/unix/stream.c, tcp.c and pipe.c). It must live until its `closed`
/// event, in which it may be destroyed. As in Node's streams, one write is under way at a time.
class SocketHandle {
 public:
  using Listener = std::function<Completion(const SocketEvent&)>;

  SocketHandle(NodeLoop& loop, const NodeProfile& profile, Listener listener);
  SocketHandle(const SocketHandle&) = delete;
  SocketHandle& operator=(const SocketHandle&) = delete;

  void adopt(SocketId accepted);
  /// Gives up the socket without closing it. Nothing but `close` may follow.
  std::optional<SocketId> release() { return std::exchange(socket_, {}); }
  Errno bind(const Address& address, BindOptions options);
  Errno listen(int backlog);
  Errno connect(const Address& address);

  Errno start_reading();
  void stop_reading();
  /// Says whether the kernel took it all at once. If not, a `written` event follows.
  OrErrno<bool> write(std::string_view bytes);
  Errno shutdown();
  void close(bool with_reset = false);

  void set_ref(bool ref);
  void set_no_delay(bool no_delay);
  /// The most that one `data` event brings.
  void limit_reads(std::size_t bytes) { read_size_ = std::clamp<std::size_t>(bytes, 1, largest_read); }

  [[nodiscard]] std::size_t unsent() const { return unsent_.size(); }
  OrErrno<Address> local_address();
  OrErrno<Address> peer_address();

 private:
  static constexpr std::size_t largest_read = 65536;

  Errno open(Family family);
  void serve(Readiness found);
  void accept_connections();
  void finish_connecting();
  void read(bool is_hung_up);
  void end_reading(Errno error);
  void send_unsent();
  void drain();

  void trace(std::string_view what, std::optional<std::size_t> bytes = {});
  void feed();
  void update();
  Task task_for(const SocketEvent& event);
  void emit(const SocketEvent& event) { loop_.callbacks().run_with_checkpoint(task_for(event)); }
  void complete(std::optional<Task>& request, Errno error);

  NodeLoop& loop_;
  const NodeProfile& profile_;
  Sockets& sockets_;
  Listener listener_;
  SourceId source_;
  TaskTag traced_as_;
  bool keeps_alive_ = false;
  std::optional<SocketId> socket_;

  bool ref_ = true;
  bool no_delay_ = false;
  bool listening_ = false;
  bool reading_ = false;
  bool readable_ = false;
  bool writable_ = false;
  bool awaits_room_ = false;
  bool closing_ = false;
  std::size_t read_size_ = largest_read;

  std::optional<Task> connect_request_;
  std::optional<Task> write_request_;
  std::optional<Task> shutdown_request_;
  Errno request_error_ = 0;  // Of the request whose callback is running.
  Errno connect_error_ = 0;
  Errno write_error_ = 0;
  ByteQueue unsent_;
  /// Set while the handle is in the pending queue, which may outlive it.
  std::shared_ptr<SocketHandle*> fed_;
};

}  // namespace loopsim
