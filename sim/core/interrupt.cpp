#include "sim/core/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "sim/core/halt.h"

namespace loopsim::interrupt {
namespace {

// Work that counts no steps, such as a long synchronous hash, never looks up.
constexpr unsigned patience_seconds = 2;

int wake_up = -1;
void (*former_handler)(int) = SIG_DFL;  // It may have output to save.

void take_note(int signal) {
  if (received != 0) die_if_received();
  received = signal;
  eventfd_write(wake_up, 1);
  std::signal(SIGALRM, [](int) { die_if_received(); });
  alarm(patience_seconds);
}

}  // namespace

void start_catching() {
  wake_up = eventfd(0, EFD_CLOEXEC);
  struct sigaction action{};
  action.sa_handler = take_note;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  struct sigaction former{};
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, &former);
  if (former.sa_handler != SIG_IGN) former_handler = former.sa_handler;
}

void halt_if_received() {
  constexpr int shell_offset = 128;
  if (const int signal = received) throw Halt::exit(shell_offset + signal);
}

int descriptor() { return wake_up; }

void sleep_for(Duration duration) {
  using namespace std::chrono;
  const auto end = steady_clock::now() + duration;
  for (Duration left = duration; left > Duration{}; left = end - steady_clock::now()) {
    pollfd watched{wake_up, POLLIN, 0};
    const timespec timeout{floor<seconds>(left).count(), (left % seconds(1)).count()};
    ppoll(&watched, 1, &timeout, nullptr);
    halt_if_received();
  }
}

void die_if_received() {
  if (received == 0) return;
  std::signal(received, former_handler);
  std::raise(received);
}

Held::Held() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &former_);
}

Held::~Held() { pthread_sigmask(SIG_SETMASK, &former_, nullptr); }

}  // namespace loopsim::interrupt
