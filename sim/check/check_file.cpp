#include "sim/check/check_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "sim/check/findings.h"
#include "sim/check/folders.h"
#include "sim/core/text.h"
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
      : file_(file),
        options_(options),
        scenario_(load_scenario(file, options.overrides)),
        folders_(fs::current_path(), scenario_.program.file.parent_path()),
        golden_file_(golden_file.string()) {}

  FileResult run(Simulator& simulator, LastWords& last_words) {
    const auto profiles = profiles_of(scenario_);
    if (is_piped() && scenario_.expect.empty()) {
      throw InputError("standard input has no golden, so it must be a scenario with \"expect\"");
    }
    if (!is_piped()) read_golden();
    FileResult result;
    for (const RuntimeProfile* profile : profiles) {
      const RealSetting setting(scenario_.program, scenario_.world);
      for (Problem& problem : judge({simulator, scenario_.program, scenario_.world, *profile, &last_words}, result)) {
        problem.summary.insert(0, fmt::format("{}: ", profile->name));
        result.problems.push_back(std::move(problem));
      }
    }
    for (std::vector<Problem>* list : {&result.problems, &result.doubts}) {
      for (Problem& problem : *list) problem.error_output = clipped(problem.error_output, stderr_lines_shown);
    }
    if (changed_ && result.problems.empty()) result.new_golden = format_golden(golden_);
    return result;
  }

 private:
  [[nodiscard]] bool is_piped() const { return options_.overrides.piped_as(file_) != nullptr; }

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

  std::vector<Problem> judge(const explore::Subject& subject, FileResult& result) {
    const std::string runtime(subject.profile.name);
    const auto recorded = golden_.find(runtime);
    // A golden of format 1 speaks of the default order alone.
    const bool default_will_do = recorded != golden_.end() && !recorded->second.search && !options_.update &&
                                 !options_.overrides.search && scenario_.expect.empty();
    Overrides overrides = options_.overrides;
    if (scenario_.runtimes.size() > 1 || overrides.runtimes.size() > 1) overrides.runtimes = {runtime};
    const Findings findings(subject, default_will_do ? Coverage{0} : scenario_.search, options_.max_schedules,
                            {file_, overrides}, !scenario_.expect.budgets.empty());

    // After any of these, the golden would only say the same again.
    if (auto problems = findings.against(scenario_.expect); !problems.empty() || is_piped()) return problems;
    if (options_.update) return record(runtime, findings, result);
    if (recorded == golden_.end()) return {{fmt::format("missing golden in {}; --update records it", golden_file_)}};
    Section section = recorded->second;
    for (Order& order : section.orders) order.output = folders_.expand(order.output);
    return findings.against(section, golden_file_);
  }

  std::vector<Problem> record(const std::string& runtime, const Findings& findings, FileResult& result) {
    Section section = findings.section();
    for (Order& order : section.orders) order.output = folders_.abbreviate(order.output);
    std::ranges::sort(section.orders | std::views::drop(1));
    if (std::exchange(golden_[runtime], section) == section) return {};
    changed_ = true;
    const explore::Order& usual = findings.usual();
    if (usual.outcome.exit_code != 0 && !usual.err.empty()) {
      result.doubts.push_back(
          {.summary = fmt::format("{}: recorded with exit code {}", runtime, usual.outcome.exit_code),
           .error_output = usual.err});
    }
    return {};
  }

  fs::path file_;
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
