#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/core/program.h"
#include "sim/core/world.h"
#include "sim/figures/budgets.h"
#include "sim/loop/runtime_profile.h"
#include "sim/scenario/piped.h"

namespace loopsim {

struct Expectations {
  std::optional<std::vector<std::string>> stdout_lines;
  std::optional<int> exit_code;
  std::vector<std::pair<std::string, std::string>> before;
  std::optional<bool> deterministic;
  std::vector<Budget> budgets;

  [[nodiscard]] bool empty() const {
    return !stdout_lines && !exit_code && before.empty() && !deterministic && budgets.empty();
  }
};

/// Which orders `check` looks at.
struct Coverage {
  std::optional<std::uint64_t> samples;  ///< Random schedules besides the default. Unset: every order.

  /// From `all`, `default` or a number of samples.
  static std::optional<Coverage> parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  bool operator==(const Coverage&) const = default;
};

inline constexpr std::uint64_t max_samples = 1'000'000;

/// Any input, ready to run. A bare program is a scenario with a script and nothing else.
struct Scenario {
  std::string description;
  std::vector<std::string> runtimes;  ///< As written, each a known name; never empty.
  Program program;
  World world;
  Expectations expect;
  Coverage search;
};

/// What the command line says, which beats the scenario.
struct Overrides {
  std::vector<std::string> runtimes;
  std::optional<int> pool_size;
  std::optional<Duration> until;
  std::optional<Duration> jitter;
  std::optional<Coverage> search;
  std::optional<std::uint32_t> seed;
  std::map<std::string, std::string> env;
  IoMode io = IoMode::simulated;
  std::shared_ptr<const scenario::Piped> piped;  ///< Set if one of the files is `-`.

  /// Null unless `file` stands for standard input.
  [[nodiscard]] const scenario::Piped* piped_as(const std::filesystem::path& file) const {
    return file == scenario::piped_path ? piped.get() : nullptr;
  }
};

/// Reads a `.json` scenario or takes any other file as a program. Throws InputError.
Scenario load_scenario(const std::filesystem::path& file, const Overrides& overrides = {});

/// Throws InputError for an unknown name, with the nearest known one.
const RuntimeProfile& profile_for(std::string_view runtime);

/// The JSON Schema of scenario files, made from the tables that the parser reads.
std::string scenario_schema();

}  // namespace loopsim
