#pragma once

#include <vector>

#include "sim/loop/node/callbacks.h"
#include "sim/loop/node/loop_time.h"
#include "sim/loop/node/node_profile.h"

namespace loopsim {

/// What the phases of one Node loop share.
struct LoopState {
  const NodeProfile& profile;
  const Costs& costs;
  Clock& clock;
  LoopTime time;
  Callbacks callbacks;
  /// Handles that the close phase will finish. One that nobody listens to has no callback.
  std::vector<Task> closing;
  /// Whether the loop, unless a timer ran, would surely do nothing but sleep until then.
  std::function<bool(Moment)> is_idle_until;

  [[nodiscard]] const Timeline& timeline() const { return clock.timeline(); }
  /// The longest that a sleep can overshoot: its length is rounded to milliseconds, and waking takes time.
  [[nodiscard]] Duration most_oversleep() const { return Millis(1) + costs.wake_up.most; }
};

}  // namespace loopsim
