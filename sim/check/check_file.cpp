#include "sim/check/check_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/check/compare.h"
#include "sim/check/text.h"
#include "sim/io/real_setting.h"
#include "sim/scenario/files.h"

namespace loopsim::check {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_golden_mib = 2048;
constexpr std::size_t stderr_lines_shown = 30;

/// `node` and `node24` are one runtime.
std::vector<const RuntimeProfile*> profiles_of(const Scenario& scenario) {
  std::vector<const RuntimeProfile*> profiles;
  for (const std::string& name : scenario.runtimes) {
    const RuntimeProfile* profile = &profile_for(name);
    if (!std::ranges::contains(profiles, profile)) profiles.push_back(profile);
  }
  return profiles;
}

class FileCheck {
 public:
  FileCheck(const fs::path& file, const fs::path& golden_file, const Options& options)
      : options_(options),
        scenario_(load_scenario(file, options.overrides)),
        folders_(fs::current_path(), scenario_.program.file.parent_path()),
        golden_file_(golden_file.string()) {}

  FileResult run(Simulator& simulator, LastWords& last_words) {
    const auto profiles = profiles_of(scenario_);
    read_golden();
    FileResult result;
    for (const RuntimeProfile* profile : profiles) {
      Capture output(last_words);
      const RealSetting setting(scenario_.program, scenario_.world);
      Figures figures;
      RunRequest request{scenario_.program, scenario_.world, *profile, output};
      if (!scenario_.expect.budgets.empty()) request.figures = &figures;
      const Outcome outcome = simulator.run(request);
      std::vector<Problem> problems = judge(profile->name, outcome, output.text.out, figures.close(outcome.time));
      if (changed_ && outcome.exit_code != 0 && !output.text.err.empty()) {
        result.doubts.push_back(
            {.summary = fmt::format("{}: recorded with exit code {}", profile->name, outcome.exit_code),
             .error_output = clipped(output.text.err, stderr_lines_shown)});
      }
      if (problems.empty()) continue;
      problems.back().error_output = clipped(output.text.err, stderr_lines_shown);
      for (Problem& problem : problems) {
        problem.summary.insert(0, fmt::format("{}: ", profile->name));
        result.problems.push_back(std::move(problem));
      }
    }
    if (changed_ && result.problems.empty()) result.new_golden = format_golden(golden_);
    return result;
  }

 private:
  void read_golden() {
    std::error_code missing;
    if (!fs::exists(golden_file_, missing)) return;
    try {
      golden_ = parse_golden(scenario::read_file(golden_file_, max_golden_mib), golden_file_);
    } catch (const DamagedGolden& error) {
      // With --runtime, writing it anew would silently lose the other runtimes.
      if (options_.update && options_.overrides.runtimes.empty()) return;
      throw InputError(fmt::format("{}; --update without --runtime writes it anew", error.what()));
    }
  }

  std::vector<Problem> judge(std::string_view runtime, const Outcome& outcome, std::string_view stdout_bytes,
                             const Readings& readings) {
    if (outcome.ending == Ending::limit || outcome.ending == Ending::refused) return {{outcome.message}};
    std::vector<Problem> problems = compare_with_expectations(scenario_.expect, stdout_bytes, outcome.exit_code);
    for (std::string& message : broken_budgets(scenario_.expect.budgets, readings))
      problems.push_back({std::move(message)});
    if (!problems.empty()) return problems;  // The golden would only say the same again.

    Order order{escaped(stdout_bytes), outcome.exit_code, outcome.ending == Ending::until};
    if (const auto recorded = golden_.find(runtime); recorded != golden_.end()) {
      problems = compare_with_golden(recorded->second, golden_file_, order, folders_);
    } else {
      problems = {{fmt::format("missing golden in {}; --update records it", golden_file_)}};
    }
    if (problems.empty() || !options_.update) return problems;
    order.output = folders_.abbreviate(order.output);
    golden_[std::string(runtime)] = {std::move(order)};
    changed_ = true;
    return {};
  }

  const Options& options_;
  Scenario scenario_;
  Folders folders_;
  std::string golden_file_;
  Golden golden_;
  bool changed_ = false;
};

}  // namespace

FileResult check_file(const fs::path& file, const fs::path& golden_file, const Options& options, Simulator& simulator,
                      LastWords& last_words) {
  try {
    return FileCheck(file, golden_file, options).run(simulator, last_words);
  } catch (const InputError& error) {
    return {.problems = {{error.what()}}};
  }
}

}  // namespace loopsim::check
