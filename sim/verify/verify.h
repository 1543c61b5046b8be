#pragma once

#include <functional>

#include "sim/explore/search.h"
#include "sim/scenario/scenario.h"
#include "sim/verify/result.h"

namespace loopsim::verify {

struct Options {
  std::vector<std::filesystem::path> paths;
  std::vector<std::string> binaries;  ///< Empty: those on PATH.
  int runs = 5;
  bool shakes = false;
  std::size_t jobs = 1;
  std::chrono::seconds timeout{60};  ///< For each real run and each search; 0 is none.
  std::uint64_t max_schedules = explore::default_max_schedules;
  Overrides overrides;
  Limits limits;
};

/// Holds real runtimes against the model, and reports in the order of the paths. Call it under `supervise`, and before
/// anything starts V8. Throws InputError for bad usage or a missing binary.
std::vector<Result> verify_files(const Options& options, const std::function<void(const Result&)>& report);

}  // namespace loopsim::verify
