#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/core/time.h"

namespace loopsim {

using JobId = std::uint64_t;

/// The loop's door to what happens outside it.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Hands the thread pool a job that needs that much processor time.
  virtual void submit(JobId job, Duration work) = 0;

  /// Returns once a finished job is waiting, or at the deadline. Without a deadline, a job must be under way.
  virtual void wait(std::optional<Instant> deadline) = 0;

  /// All jobs that have finished by now, in order of finishing.
  virtual std::vector<JobId> take_finished() = 0;
};

}  // namespace loopsim
