#include "sim/io/outside/peer.h"

#include <array>
#include <utility>

namespace loopsim {

void PeerConnection::start() {
  loop_.sockets().set_no_delay(socket_, true);
  flush();
}

void PeerConnection::serve() {
  std::array<char, 65536> buffer;
  while (!has_ended) {
    const auto count = loop_.sockets().read(socket_, buffer);
    if (count == std::unexpected(EAGAIN)) break;
    if (error == 0) error = count.error_or(0);
    has_ended = count.value_or(0) == 0;
    input.append({buffer.data(), count.value_or(0)});
  }
  if (is_open()) proceed();
  flush();
}

void PeerConnection::send(std::string_view bytes) {
  output_.append(bytes);
  flush();
}

void PeerConnection::flush() {
  if (!is_open_) return;
  while (!output_.empty()) {
    const auto count = loop_.sockets().write(socket_, output_.view());
    if (count == std::unexpected(EAGAIN)) break;
    if (error == 0) error = count.error_or(0);
    output_.drop(count.value_or(output_.size()));
  }
  if (closes_once_sent_ && output_.empty()) return close();
  const Readiness interest = (has_ended ? 0 : ready::to_read) | (output_.empty() ? 0 : ready::to_write);
  loop_.watch(socket_, interest, [self = shared_from_this()] { self->serve(); });
}

void PeerConnection::close(bool with_reset) {
  if (std::exchange(is_open_, false)) loop_.close(socket_, with_reset);
}

void PeerConnection::close_once_sent() {
  closes_once_sent_ = true;
  flush();
}

}  // namespace loopsim
