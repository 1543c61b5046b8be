#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/core/time.h"

namespace loopsim {

/// What a program can learn of its loop through perf_hooks. It only watches: no order hangs on these times.
class LoopHealth {
 public:
  /// `monitorEventLoopDelay`'s repeating timer, which notes the time from each of its rounds to the next.
  struct Sampler {
    Duration period;
    std::optional<Instant> due{};  ///< Unset while it is disabled.
    std::optional<Instant> last_round{};
    std::map<Duration, std::uint64_t> gaps{};
  };

  explicit LoopHealth(Duration oversleep) : oversleep_(oversleep) {}

  /// The loop is about to look at its timers.
  void reach_timers(Instant now) {
    if (!started) started = now;
    if (!samplers.empty()) sample_between(now, now);
  }

  void sleep(Instant from, Instant to) {
    idle += to - from;
    if (!samplers.empty()) sample_between(from, to);
  }

  std::optional<Instant> started;
  Duration idle{};
  std::vector<Sampler> samplers;

 private:
  /// The loop is free for all of that time.
  void sample_between(Instant from, Instant to);

  Duration oversleep_;
};

}  // namespace loopsim
