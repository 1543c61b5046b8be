#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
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
  std::set<std::pair<std::string, int>> orders;  ///< Each output and exit code that a search found, if one was made.
  bool may_have_more_orders = false;

  [[nodiscard]] bool agrees_with(const Trial& other) const {
    return output == other.output && exit_code == other.exit_code && failure.empty() == other.failure.empty();
  }
};

/// For trials that agree: if one can print an order that another cannot, the trials with that order as the output of
/// those that can. Otherwise nothing.
std::vector<Trial> with_unshared_order(std::vector<Trial> trials);

struct Plan {
  std::vector<std::filesystem::path> files;
  std::vector<Variant> variants;
  Limits limits;
  std::size_t jobs = 1;
  std::chrono::seconds timeout{};
  std::optional<std::uint64_t> max_schedules;  ///< Set: each trial searches for its other orders too.
};

/// Runs every file in every way, and reports the files in order. Forks, so call it before anything starts V8.
void run_trials(const Plan& plan,
                const std::function<void(const std::filesystem::path&, const std::vector<Trial>&)>& report);

}  // namespace loopsim::compare
