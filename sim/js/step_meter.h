#pragma once

#include <cstdint>

#include "sim/core/clock.h"

namespace loopsim::js {

/// Turns the steps that instrumented code counts into virtual time. The code subtracts from `fuel`, in memory that it
/// shares with us, and calls out only when that runs dry.
class StepMeter {
 public:
  StepMeter(Clock& clock, const Costs& costs, std::uint64_t limit) : clock_(clock), costs_(costs), limit_(limit) {}

  std::int32_t* fuel() { return &fuel_; }

  /// Brings the clock up to date. Comes before anything that looks at it.
  void settle() {
    if (fuel_ != full_tank) charge();
  }

  /// A loop that only the clock can end is about to start.
  void begin_wait(bool does_work);
  /// One round of it, which skips more time the longer the loop has waited.
  void wait(std::int32_t steps);

 private:
  static constexpr std::int32_t full_tank = 1 << 20;

  void charge();

  Clock& clock_;
  const Costs& costs_;
  std::uint64_t limit_;
  std::uint64_t steps_ = 0;
  std::int32_t fuel_ = full_tank;
  Instant skip_from_{};
};

}  // namespace loopsim::js
