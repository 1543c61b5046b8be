#pragma once

#include <string>
#include <vector>

#include "sim/explore/causes.h"

namespace loopsim::verify {

/// A hold-up of a real runtime's main thread, at a call that schedules something.
struct Stall {
  enum class When : std::uint8_t { before_call, after_call, after_callback };

  When when;
  explore::Call call;
  std::string script;      ///< The end of the file's path; empty for a scenario's steps.
  std::vector<int> lines;  ///< In that file, or in the lowered steps.
  Duration length;
};

using Stalls = std::vector<Stall>;

/// Sets of stalls that may bring the schedule's order about, the most promising first.
std::vector<Stalls> ways_to_shake(const explore::Subject& subject, const explore::Schedule& schedule);

std::string describe(const Stalls& stalls);

}  // namespace loopsim::verify
