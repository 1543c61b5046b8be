#pragma once

#include "sim/verify/likeness.h"
#include "sim/verify/real_runtime.h"

namespace loopsim::verify {

struct Pursuit {
  std::optional<explore::Schedule> schedule;  ///< One that gives the order.
  bool is_complete = true;                    ///< If there is none: whether all were tried.
};

/// Looks for a schedule within the jitter that prints what was seen. It drops a schedule at its first wrong line, so
/// it settles programs whose orders are far too many to list.
Pursuit pursue(const explore::Subject& subject, const Likeness& likeness, const Observation& seen, Duration jitter,
               std::uint64_t max_schedules);

}  // namespace loopsim::verify
