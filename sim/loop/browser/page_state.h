#pragma once

#include "sim/loop/browser/task_queues.h"

namespace loopsim::browser {

/// What the parts of one browser loop share.
struct PageState {
  const World& world;
  Clock& clock;
  Tasks& tasks;
  TaskQueues& queues;

  [[nodiscard]] const Timeline& timeline() const { return clock.timeline(); }
};

}  // namespace loopsim::browser
