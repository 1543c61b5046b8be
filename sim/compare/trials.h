#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "sim/core/limits.h"
#include "sim/figures/figures.h"
#include "sim/scenario/scenario.h"

namespace loopsim::compare {

/// One way to run a file.
struct Variant {
  std::string label;
  Overrides overrides;
};

/// Each of the runtimes in `base` with each of the pool sizes. A label names what varies.
std::vector<Variant> variants_of(const Overrides& base, const std::vector<int>& pool_sizes);

/// One run of one file.
struct Trial {
  std::string label;
  std::string output;
  int exit_code = 0;
  std::string failure;  ///< Why loopsim could not finish the run; empty if it did.
  Readings readings;

  [[nodiscard]] bool agrees_with(const Trial& other) const {
    return output == other.output && exit_code == other.exit_code && failure.empty() == other.failure.empty();
  }
};

struct Plan {
  std::vector<std::filesystem::path> files;
  std::vector<Variant> variants;
  Limits limits;
  std::size_t jobs = 1;
  std::chrono::seconds timeout{};
};

/// Runs every file in every way, and reports the files in order. Forks, so call it before anything starts V8.
void run_trials(const Plan& plan,
                const std::function<void(const std::filesystem::path&, const std::vector<Trial>&)>& report);

}  // namespace loopsim::compare
