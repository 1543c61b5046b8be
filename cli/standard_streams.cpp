#include "cli/standard_streams.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "sim/core/error.h"
#include "sim/core/interrupt.h"

namespace loopsim::cli {
namespace {

// A signal handler may not touch stdio, so the buffer is our own.
std::array<char, 1 << 16> buffer;
std::atomic<std::size_t> buffered;
std::atomic<int> failure;

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EAGAIN) {
      if (descriptor == STDOUT_FILENO) failure = errno;
      return;
    }
  }
}

void flush() { write_all(STDOUT_FILENO, {buffer.data(), buffered.exchange(0)}); }

void flush_and_die(int signal) {
  std::signal(signal, SIG_DFL);
  flush();
  std::raise(signal);
}

}  // namespace

StandardStreams::StandardStreams(IoMode io) : is_buffered_(io != IoMode::real && isatty(STDOUT_FILENO) == 0) {
  if (!is_buffered_) return;
  // A second signal must get through, in case nobody is reading stdout.
  struct sigaction action{};
  action.sa_handler = flush_and_die;
  action.sa_flags = SA_NODEFER;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

void StandardStreams::write(Stream stream, std::string_view bytes) {
  if (stream == Stream::out && is_buffered_ && buffered + bytes.size() <= buffer.size()) {
    std::ranges::copy(bytes, buffer.begin() + buffered);
    buffered += bytes.size();
    return;
  }
  flush();  // Also for stderr, since the two may share a file.
  write_all(stream == Stream::out ? STDOUT_FILENO : STDERR_FILENO, bytes);
  // A real run ignores SIGPIPE for its sockets' sake, and has no limit to reach, so it is asked to end.
  if (failure != 0 && interrupt::descriptor() >= 0 && interrupt::received == 0) std::raise(SIGTERM);
}

void StandardStreams::finish() const {
  flush();
  if (failure != 0) throw InputError(fmt::format("cannot write the output: {}", std::strerror(failure)));
}

}  // namespace loopsim::cli
