#pragma once

#include <vector>

#include "sim/loop/callbacks.h"
#include "sim/loop/loop_time.h"
#include "sim/loop/node_profile.h"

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
};

}  // namespace loopsim
