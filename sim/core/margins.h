#pragma once

#include <vector>

#include "sim/core/time.h"

namespace loopsim {

/// When a run's timers were due and when it slept. If all that is far apart, no timer can have raced.
class Margins {
 public:
  // Both give false once there is more than is worth keeping.
  bool note_due(Instant due);
  bool note_sleep(Instant from, Instant to);

  [[nodiscard]] std::size_t sleeps() const { return sleeps_.size(); }
  /// Whether each timer was due in a sleep, or after the end, and that far from the work and the timer before it.
  [[nodiscard]] bool are_over(Duration margin, Instant end) const;

 private:
  struct Sleep {
    Instant from;
    Instant to;
  };

  std::vector<Instant> dues_;
  std::vector<Sleep> sleeps_;
};

}  // namespace loopsim
