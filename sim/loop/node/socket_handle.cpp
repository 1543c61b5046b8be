#include "sim/loop/node/socket_handle.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace loopsim {

using enum SocketEvent::Kind;

namespace {

std::string_view note_for(const SocketEvent& event) {
  switch (event.kind) {
    case connection: return "socket connection";
    case connected: return "socket connect";
    case data: return "socket data";
    case written: return "socket written";
    case shut_down: return "socket shutdown";
    default: return "socket end";
  }
}

}  // namespace

SocketHandle::SocketHandle(NodeLoop& loop, const NodeProfile& profile, Listener listener)
    : loop_(loop),
      profile_(profile),
      sockets_(loop.backend().sockets()),
      listener_(std::move(listener)),
      source_(loop.watch([this] { serve(socket_ ? sockets_.found(*socket_) : 0); })),
      traced_as_(loop.callbacks().open_handle("socket")) {}

Errno SocketHandle::open(Family family) {
  if (closing_) return EINVAL;
  if (socket_) return 0;
  const auto opened = sockets_.open(family);
  if (!opened) return opened.error();
  socket_ = *opened;
  if (no_delay_) sockets_.set_no_delay(*opened, true);
  return 0;
}

void SocketHandle::adopt(SocketId accepted) {
  socket_ = accepted;
  readable_ = writable_ = true;
}

Errno SocketHandle::bind(const Address& address, BindOptions options) {
  const Errno error = open(address.family);
  return error == 0 && socket_ ? sockets_.bind(*socket_, address, options) : error;
}

Errno SocketHandle::listen(int backlog) {
  const Errno error = socket_ ? sockets_.listen(*socket_, backlog) : EINVAL;
  listening_ = error == 0;
  if (listening_) trace("listening");
  update();
  return error;
}

Errno SocketHandle::connect(const Address& address) {
  if (connect_request_) return EALREADY;
  Errno error = open(address.family);
  if (error == 0 && socket_) error = sockets_.connect(*socket_, address);
  const bool is_told_later = address.family == Family::path || error == ECONNREFUSED;
  if (closing_ || (error != 0 && !is_told_later)) return error;
  trace("connecting");
  connect_request_ = task_for({connected});
  connect_error_ = error;
  readable_ = writable_ = awaits_room_ = error == 0;
  if (error != 0) feed();
  update();
  return 0;
}

Errno SocketHandle::start_reading() {
  if (closing_) return EINVAL;
  if (!readable_) return ENOTCONN;
  reading_ = true;
  update();
  return 0;
}

void SocketHandle::stop_reading() {
  reading_ = false;
  update();
}

// StreamBase::Write in Node's src/stream_base.cc: uv_try_write, then uv_write for the rest.
OrErrno<bool> SocketHandle::write(std::string_view bytes) {
  if (!socket_) return std::unexpected(EBADF);
  if (!writable_) return std::unexpected(EPIPE);
  if (write_request_) return std::unexpected(EBUSY);
  trace("sent", bytes.size());
  if (!connect_request_) {
    const auto sent = sockets_.write(*socket_, bytes);
    if (profile_.every_write_is_pending && (sent == bytes.size() || sent.error_or(EAGAIN) != EAGAIN)) feed();
    if (!sent && sent.error() != EAGAIN) return std::unexpected(sent.error());
    if (sent == bytes.size()) return true;
    bytes.remove_prefix(sent.value_or(0));
  }
  unsent_.append(bytes);
  write_request_ = task_for({written});
  write_error_ = 0;
  if (!connect_request_) send_unsent();
  update();
  return false;
}

// uv__write.
void SocketHandle::send_unsent() {
  if (unsent_.empty() || !socket_) return;
  const auto sent = sockets_.write(*socket_, unsent_.view());
  if (!sent && sent.error() != EAGAIN) write_error_ = sent.error();
  unsent_.drop(write_error_ == 0 ? sent.value_or(0) : unsent_.size());
  awaits_room_ = !unsent_.empty();
  if (unsent_.empty()) feed();
  update();
}

Errno SocketHandle::shutdown() {
  if (!writable_ || closing_) return ENOTCONN;
  writable_ = false;
  shutdown_request_ = task_for({shut_down});
  if (profile_.shutdown_waits_for_poll) {
    awaits_room_ = true;
  } else if (!connect_request_ && unsent_.empty()) {
    feed();
  }
  update();
  return 0;
}

// uv__stream_io.
void SocketHandle::serve(Readiness found) {
  constexpr Readiness trouble = ready::hung_up | ready::failed;
  if (found == 0) return;
  if (listening_) return accept_connections();
  if (connect_request_) return finish_connecting();
  if ((found & (ready::to_read | trouble)) != 0) read((found & ready::hung_up) != 0);
  if (closing_ || (found & (ready::to_write | trouble)) == 0) return;
  send_unsent();
  if (write_request_ && unsent_.empty()) complete(write_request_, write_error_);
  if (unsent_.empty()) drain();
}

// uv__server_io.
void SocketHandle::accept_connections() {
  while (socket_) {
    const auto accepted = sockets_.accept(*socket_);
    if (accepted == std::unexpected(EAGAIN) || accepted == std::unexpected(ECONNABORTED)) return;
    emit({.kind = connection, .error = accepted.error_or(0), .accepted = accepted.value_or(0)});
    if (!accepted || !profile_.accepts_whole_backlog) return;
  }
}

// uv__stream_connect.
void SocketHandle::finish_connecting() {
  const Errno error = connect_error_ == 0 && socket_ ? sockets_.take_error(*socket_) : connect_error_;
  awaits_room_ = error == 0 && (write_request_ || shutdown_request_);
  complete(connect_request_, error);
  if (error == 0 || !write_request_) return;
  unsent_ = {};
  complete(write_request_, ECANCELED);
}

// uv__read. A read that does not fill the buffer is the last of this poll.
void SocketHandle::read(bool is_hung_up) {
  constexpr int most_reads = 32;
  std::array<char, largest_read> buffer;
  for (int reads = 0; reads < most_reads && reading_ && socket_; ++reads) {
    const std::size_t size = read_size_;
    const auto count = sockets_.read(*socket_, std::span(buffer).first(size));
    if (count == std::unexpected(EAGAIN)) return;
    if (count.value_or(0) == 0) return end_reading(count.error_or(0));
    trace("received", *count);
    emit({.kind = data, .bytes = {buffer.data(), *count}});
    if (*count == size) continue;
    if (is_hung_up && reading_ && profile_.hang_up_ends_reading) end_reading(0);
    return;
  }
}

void SocketHandle::end_reading(Errno error) {
  if (error != 0) readable_ = writable_ = false;
  stop_reading();
  emit({end, error});
}

// uv__drain.
void SocketHandle::drain() {
  awaits_room_ = false;
  update();
  if (shutdown_request_ && socket_) complete(shutdown_request_, sockets_.shutdown(*socket_));
}

void SocketHandle::close(bool with_reset) {
  if (closing_) return;
  closing_ = true;
  reading_ = listening_ = readable_ = writable_ = false;
  if (const auto socket = std::exchange(socket_, {})) sockets_.close(*socket, with_reset);
  fed_.reset();
  loop_.unwatch(source_);
  // The close phase runs these last first: what was under way is cancelled before the handle reports
  // (uv__stream_destroy).
  loop_.close([this] { return Listener(listener_)({closed}); }, traced_as_);
  const auto cancel = [this](std::optional<Task>& request, SocketEvent event) {
    if (!request) return;
    loop_.callbacks().trace(TraceEvent::Kind::cancelled, request->tag);
    request.reset();
    loop_.close([this, event] { return listener_(event); }, traced_as_);
  };
  cancel(shutdown_request_, {shut_down, ECANCELED});
  cancel(write_request_, {written, unsent_.empty() ? write_error_ : ECANCELED});
  cancel(connect_request_, {connected, ECANCELED});
  loop_.callbacks().trace(TraceEvent::Kind::cancelled, traced_as_);
}

void SocketHandle::set_ref(bool ref) {
  ref_ = ref;
  update();
}

void SocketHandle::set_no_delay(bool no_delay) {
  no_delay_ = no_delay;
  if (socket_) sockets_.set_no_delay(*socket_, no_delay);
}

OrErrno<Address> SocketHandle::local_address() {
  return socket_ ? sockets_.local_address(*socket_) : std::unexpected(EBADF);
}

OrErrno<Address> SocketHandle::peer_address() {
  return socket_ ? sockets_.peer_address(*socket_) : std::unexpected(EBADF);
}

// uv__io_feed: the pending phase serves the handle as if it were ready to write.
void SocketHandle::feed() {
  if (fed_) return;
  fed_ = std::make_shared<SocketHandle*>(this);
  loop_.defer_serving([fed = std::weak_ptr(fed_)] {
    if (fed.expired()) return;
    SocketHandle& handle = **fed.lock();
    handle.fed_.reset();
    handle.serve(ready::to_write);
  });
}

// A request keeps the loop alive even if its handle is unref.
void SocketHandle::update() {
  if (closing_) return;
  const bool is_active = reading_ || listening_;
  const bool keeps_alive = (ref_ && is_active) || connect_request_ || write_request_ || shutdown_request_;
  loop_.keep_alive(source_, keeps_alive);
  if (std::exchange(keeps_alive_, keeps_alive) != keeps_alive) loop_.callbacks().trace_ref(traced_as_, keeps_alive);
  if (socket_)
    sockets_.watch(*socket_, source_, (is_active ? ready::to_read : 0) | (awaits_room_ ? ready::to_write : 0));
}

Task SocketHandle::task_for(const SocketEvent& event) {
  auto tell = [this, told = event]() mutable {
    if (told.error == 0) told.error = std::exchange(request_error_, 0);
    return listener_(told);
  };
  return loop_.callbacks().schedule(TaskKind::io, std::move(tell), {.note = note_for(event), .cause = traced_as_.id});
}

void SocketHandle::trace(std::string_view what, std::optional<std::size_t> bytes) {
  if (!loop_.callbacks().is_traced()) return;
  const std::string note = bytes ? fmt::format("{} {} bytes", what, *bytes) : std::string(what);
  loop_.callbacks().trace({.kind = TraceEvent::Kind::network, .task = traced_as_, .note = note});
}

void SocketHandle::complete(std::optional<Task>& request, Errno error) {
  std::optional<Task> task = std::exchange(request, {});
  update();
  request_error_ = error;
  if (task) loop_.callbacks().run_with_checkpoint(std::move(*task));
}

}  // namespace loopsim
