#pragma once

#include <cstdint>

#include "sim/core/time.h"
#include "sim/core/trace.h"

namespace loopsim {

/// Names a time that a Chooser keeps open. 0 is the start of the run. It is wide because padding makes a Moment slow to
/// copy.
using PointId = std::uint64_t;

/// A time on which an order may hang. `at` is when it is in this run; on another machine it could be earlier or later,
/// and `point` is how a Chooser knows by how much. So moments are compared by a Timeline, never by `at`.
struct Moment {
  Instant at{};
  PointId point = 0;

  /// Exactly that much later.
  [[nodiscard]] Moment operator+(Duration duration) const { return {at + duration, point}; }
};

/// Something that will happen, and the task that it concerns, by which a race is put into words.
struct Event {
  Moment when;
  TaskTag task{};
};

}  // namespace loopsim
