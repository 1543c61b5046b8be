#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <thread>

#include "cli/check_printer.h"
#include "cli/commands.h"
#include "sim/check/check.h"
#include "sim/check/junit.h"
#include "sim/check/watch.h"
#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim::cli {
namespace {

struct CheckArguments {
  check::Options options;
  CommonOptions common;
  std::filesystem::path junit;
  bool watches = false;
};

check::Shard parse_shard(const std::string& text) {
  const std::size_t slash = text.find('/');
  int index = 0;
  int count = 0;
  if (slash == std::string::npos || !CLI::detail::lexical_cast(text.substr(0, slash), index) ||
      !CLI::detail::lexical_cast(text.substr(slash + 1), count) || index < 1 || index > count) {
    throw CLI::ValidationError("--shard", "expected I/N with I from 1 to N, such as 2/4");
  }
  return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

int conclude(const check::Report& report, CheckPrinter& printer, const std::filesystem::path& junit) {
  printer.summarise(report);
  if (!junit.empty()) check::write_junit(report, junit);
  return report.passed() ? 0 : exit_check_failed;
}

/// Until a signal ends the process. The children die with it, and no golden is ever half written.
[[noreturn]] void keep_checking(const CheckArguments& arguments, CheckPrinter& printer) {
  check::Watch watch(arguments.options);
  conclude(watch.check(printer), printer, arguments.junit);
  for (;;) {
    printer.announce_wait();
    printer.announce_changes(watch.wait_for_change());
    try {
      conclude(watch.check(printer), printer, arguments.junit);
    } catch (const InputError& error) {
      fmt::println(stderr, "loopsim: {}", printable(error.what()));  // A path is gone, and may come back.
    }
  }
}

int run_check(CheckArguments& arguments) {
  if (arguments.watches &&
      std::ranges::contains(arguments.options.paths, std::filesystem::path(scenario::piped_path))) {
    throw InputError("--watch needs files; standard input does not change");
  }
  take_standard_input(arguments.common, arguments.options.paths);
  arguments.options.overrides = arguments.common.overrides;
  arguments.options.limits = arguments.common.limits;
  CheckPrinter printer;
  if (arguments.watches) keep_checking(arguments, printer);
  return conclude(check::check_files(arguments.options, printer), printer, arguments.junit);
}

}  // namespace

void add_check_command(CLI::App& app, int& exit_code) {
  const auto arguments = std::make_shared<CheckArguments>();
  check::Options& options = arguments->options;
  options.jobs = std::max(1U, std::thread::hardware_concurrency());

  CLI::App& command = *app.add_subcommand("check", "Hold scenarios and programs to golden files and expectations");
  command.add_option("PATH", options.paths, "Files, and folders to search")->required()->type_name("");
  command.add_option("--golden", options.golden_folder, "Where the goldens are (default: golden)")->type_name("DIR");
  command.add_flag("--update", options.update, "Record the goldens that are missing or differ");
  command.add_flag("--watch", arguments->watches, "Keep running, and check again whatever a change can affect");
  command.add_option("--junit", arguments->junit, "Write the results as JUnit XML")->type_name("OUT.xml");
  command.add_option("--jobs", options.jobs, "Files to run at once (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 512).description(""));
  command
      .add_option_function<std::string>(
          "--shard", [&options](const std::string& text) { options.shard = parse_shard(text); },
          "Check only part I of N, from 1")
      ->type_name("I/N");
  add_timeout_option(command, options.timeout);
  add_coverage_option(command, arguments->common.overrides.search);
  add_search_budget(command, options.max_schedules);
  add_common_options(command, arguments->common);
  command.callback([arguments, &exit_code] { exit_code = run_check(*arguments); });
}

}  // namespace loopsim::cli
