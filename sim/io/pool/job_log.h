#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "sim/core/trace.h"

namespace loopsim {

/// What a traced loop's pool jobs have done since it last looked. Real pool threads write here too.
class JobLog {
 public:
  void add(const TraceEvent& event) {
    const std::scoped_lock lock(mutex_);
    events_.push_back(event);
  }

  std::vector<TraceEvent> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(events_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<TraceEvent> events_;
};

}  // namespace loopsim
