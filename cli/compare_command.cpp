#include <algorithm>
#include <memory>
#include <thread>

#include "cli/commands.h"
#include "cli/compare_printer.h"
#include "sim/check/discover.h"
#include "sim/core/error.h"

namespace loopsim::cli {
namespace {

struct CompareOptions : CommonOptions {
  std::vector<std::filesystem::path> paths;
  std::vector<int> pool_sizes;
  std::chrono::seconds timeout{60};
  std::uint64_t max_schedules = 1000;
  bool figures = false;
  bool fails_on_difference = false;
};

compare::Plan plan_for(const CompareOptions& options, bool is_one_file) {
  Overrides base = options.overrides;
  for (const std::string& runtime : base.runtimes) profile_for(runtime);
  compare::Plan plan{.files = options.paths, .limits = options.limits, .timeout = options.timeout};
  if (is_one_file) {
    const Scenario scenario = load_scenario(options.paths.front(), base);
    if (options.pool_sizes.size() < 2) base.runtimes = scenario.runtimes;
  } else {
    const check::Discovery discovery(options.paths);
    plan.files.assign_range(discovery.files());
    if (base.io != IoMode::real) plan.max_schedules = options.max_schedules;
    if (plan.files.empty()) throw InputError("nothing to compare: no scenario or program was found");
  }
  plan.variants = compare::variants_of(base, options.pool_sizes);
  if (plan.variants.size() < 2) {
    throw InputError("compare needs two or more of something, such as --runtime node20,node24 or --pool-size 4,8");
  }
  // Real runs would spoil each other's figures, and might want the same port.
  if (base.io != IoMode::real) plan.jobs = std::max(1U, std::thread::hardware_concurrency());
  return plan;
}

int run_compare(CompareOptions& options) {
  take_standard_input(options, options.paths);
  std::error_code missing;
  const bool is_one_file =
      options.paths.size() == 1 && (options.overrides.piped || !is_directory(options.paths.front(), missing));
  ComparePrinter printer(options.figures || options.pool_sizes.size() > 1);
  compare::run_trials(plan_for(options, is_one_file), [&](const auto& file, const auto& trials) {
    is_one_file ? printer.show(file, trials) : printer.list(file, trials);
  });
  if (!is_one_file) printer.summarise();
  if (printer.failure() != 0) return printer.failure();
  return options.fails_on_difference && printer.found_difference() ? exit_check_failed : 0;
}

}  // namespace

void add_compare_command(CLI::App& app, int& exit_code) {
  const auto options = std::make_shared<CompareOptions>();
  CLI::App& command = *app.add_subcommand("compare", "Show how runtimes or pool sizes change what is printed");
  command.add_option("PATH", options->paths, "One file to show in full, or files and folders to list if they differ")
      ->required()
      ->type_name("");
  command.add_flag("--figures", options->figures, "Show the figures too, as several pool sizes do");
  command.add_flag("--exit-code", options->fails_on_difference, "Exit with 1 if any outputs differ");
  add_timeout_option(command, options->timeout);
  add_coverage_option(command, options->overrides.search);
  add_search_budget(command, options->max_schedules);
  add_common_options(command, *options);
  command.remove_option(command.get_option("--pool-size"));
  command.add_option("--pool-size", options->pool_sizes, "Numbers of threads in the pool, such as 4,8,16")
      ->type_name("N")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(1, max_pool_size).description(""));
  command.callback([options, &exit_code] { exit_code = run_compare(*options); });
}

}  // namespace loopsim::cli
