#pragma once

#include "sim/core/clock.h"

namespace loopsim {

using Millis = std::chrono::milliseconds;

/// libuv's view of the clock: whole milliseconds, and as old as the last reading.
class LoopTime {
 public:
  explicit LoopTime(Clock& clock) : clock_(clock) {}

  [[nodiscard]] Moment cached() const { return cached_; }

  /// uv__update_time, where no timer hangs on the result.
  Moment update() { return cached_ = clock_.timeline().whole_ms(clock_.mark()); }

  /// A reading that decides when a timer starts or whether it is due: the source of every timer race.
  Moment read() {
    if (!has_read_) place_first_reading();
    return update();
  }

 private:
  void place_first_reading();

  Clock& clock_;
  Moment cached_;
  bool has_read_ = false;
};

}  // namespace loopsim
