#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/scenario/scenario.h"

namespace loopsim::explore {

/// How the user named a run.
struct Invocation {
  std::filesystem::path file;
  Overrides overrides;
  std::vector<std::string> arguments;

  /// The shell command that runs it under that schedule.
  [[nodiscard]] std::string replay(const std::string& token) const;
};

}  // namespace loopsim::explore
