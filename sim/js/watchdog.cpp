#include "sim/js/watchdog.h"

#include <fmt/format.h>
#include <uv.h>

#include <csignal>
#include <ctime>

#include "sim/core/error.h"
#include "sim/core/interrupt.h"
#include "sim/js/engine.h"

namespace loopsim::js {
namespace {

using namespace std::chrono_literals;

constexpr Duration between_looks = 100ms;
constexpr std::uint64_t beyond_any_run = 1'000'000'000;  // Seconds.
constexpr Duration early_warning = 500ms;                // For the realms to find the program's line.
constexpr Duration time_to_obey = 500ms * build_overhead;

// The heap and the array buffers each have the limit, and V8 copies what it grows.
constexpr std::uint64_t memory_factor = std::uint64_t{4} * build_overhead;
constexpr std::uint64_t mb_of_a_loop = std::uint64_t{64} * build_overhead;

}  // namespace

Watchdog::Watch::Watch(Watchdog& watchdog, Engine& engine, Output& output) : watchdog_(watchdog), engine_(engine) {
  const std::scoped_lock lock(watchdog.mutex_);
  if (watchdog.engines_.empty()) watchdog.run_ = {.output = &output};
  watchdog.engines_.push_back(&engine);
  engine.watchdog = &watchdog;
  if (watchdog.thread_.joinable()) return;
  const interrupt::Held not_for_the_new_thread;
  watchdog.thread_ = std::jthread([&watchdog](const std::stop_token& stop) { watchdog.keep_watch(stop); });
}

Watchdog::Watch::~Watch() {
  const std::scoped_lock lock(watchdog_.mutex_);
  std::erase(watchdog_.engines_, &engine_);
}

std::optional<std::string> Watchdog::verdict() const {
  const std::scoped_lock lock(mutex_);
  return run_.verdict;
}

void Watchdog::note_place(std::string place) {
  const std::scoped_lock lock(mutex_);
  run_.place = std::move(place) + ": ";
}

Watchdog::Usage Watchdog::usage() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  std::size_t memory = 0;
  uv_resident_set_memory(&memory);
  return {std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec), memory};
}

void Watchdog::keep_watch(const std::stop_token& stop) {
  std::condition_variable_any stopping;
  std::unique_lock lock(mutex_);
  while (!stopping.wait_for(lock, stop, between_looks, [&] { return stop.stop_requested(); })) {
    if (engines_.empty()) continue;
    const Usage now = usage();
    const Usage first = run_.at_first ? *run_.at_first : run_.at_first.emplace(now);
    const Usage used{now.time - first.time, now.memory - std::min(now.memory, first.memory)};
    if (!run_.verdict) judge(used);
    if (run_.verdict) enforce(*run_.verdict, used.time - run_.time_of_verdict);
  }
}

void Watchdog::judge(const Usage& used) {
  const Duration allowed =
      limits_.cpu_seconds == 0 ? Duration::max() : std::chrono::seconds(std::min(limits_.cpu_seconds, beyond_any_run));
  const std::uint64_t allowed_mb = limits_.memory_mb * memory_factor + engines_.size() * mb_of_a_loop;
  const std::uint64_t used_mb = used.memory >> 20U;
  run_.time_of_verdict = used.time;
  if (used.time >= allowed) {
    run_.verdict = fmt::format(
        "the program was still running after {} s of processor time; end the run with --until, or raise --max-cpu",
        limits_.cpu_seconds);
  } else if (used_mb > allowed_mb) {
    run_.verdict = fmt::format(
        "the program holds more than {} MB of memory, with its files, messages and workers; raise --max-memory",
        limits_.memory_mb * memory_factor);
  } else if (used.time >= allowed - early_warning) {
    for (Engine* engine : engines_) engine->raise_alarm();
  } else if (used_mb > allowed_mb / 4) {
    // The allocation that passes the limit may take too long to wait for.
    for (Engine* engine : engines_) engine->interrupt();
  }
}

// V8 takes an interrupt in JavaScript and in regular expressions. BigInt arithmetic heeds only a termination, and some
// of its built-ins and of our natives heed nothing.
void Watchdog::enforce(const std::string& verdict, Duration overdue) {
  for (Engine* engine : engines_) {
    engine->raise_alarm();
    if (overdue > time_to_obey / 2) engine->isolate()->TerminateExecution();
  }
  if (overdue < time_to_obey * 2) return;
  run_.output->write(Stream::err, fmt::format("loopsim: {}{}\n", run_.place, verdict));
  std::_Exit(exit_limit);
}

}  // namespace loopsim::js
