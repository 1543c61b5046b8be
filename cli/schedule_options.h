#pragma once

#include <CLI/CLI.hpp>

#include "sim/explore/trial.h"
#include "sim/scenario/scenario.h"

namespace loopsim::cli {

struct ScheduleOptions {
  std::optional<std::string> token;
  std::optional<std::uint64_t> shuffle;
};

void add_schedule_options(CLI::App& command, ScheduleOptions& options);

/// The schedule that the flags ask for, if any. Its seed and jitter become the world's.
std::optional<explore::Schedule> asked_schedule(const ScheduleOptions& options, const Overrides& overrides,
                                                World& world, const explore::Subject& subject);

}  // namespace loopsim::cli
