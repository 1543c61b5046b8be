#pragma once

#include <algorithm>
#include <optional>

#include "sim/core/costs.h"
#include "sim/core/halt.h"

namespace loopsim {

/// One loop's virtual clock. Every advance passes through `advance_to`.
class Clock {
 public:
  explicit Clock(std::optional<Instant> until = {}) : until_(until.value_or(end_of_time)) {}

  [[nodiscard]] Instant now() const { return now_; }

  void spend(const Cost& cost) { advance(cost.typical); }
  void advance(Duration duration) { advance_to(now_ + duration); }

  /// Never goes back. Throws Halt on passing the end of the run.
  void advance_to(Instant time) {
    now_ = std::clamp(time, now_, until_);
    if (time <= until_) return;
    throw until_ == end_of_time ? Halt::limit("the virtual clock passed 100 years; end the run sooner with --until")
                                : Halt::until();
  }

 private:
  static constexpr Instant end_of_time = std::chrono::years(100);

  Instant now_{};
  Instant until_;
};

}  // namespace loopsim
