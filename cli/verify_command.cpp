#include <array>
#include <memory>
#include <utility>

#include "cli/commands.h"
#include "cli/terminal.h"
#include "sim/core/text.h"
#include "sim/verify/report.h"
#include "sim/verify/supervisor.h"
#include "sim/verify/verify.h"

namespace loopsim::cli {
namespace {

struct VerifyArguments {
  verify::Options options;
  CommonOptions common;
  std::filesystem::path junit;
  bool json = false;
};

void print_verified(const verify::Result& result) {
  using enum fmt::terminal_color;
  constexpr std::array<std::pair<std::string_view, fmt::terminal_color>, 5> labels{
      {{"ok", green}, {"skipped", yellow}, {"UNDECIDED", red}, {"ERROR", red}, {"FAIL", red}}};
  const auto& [label, colour] = labels.at(std::to_underlying(result.verdict));
  fmt::println("{} {}", painted(wants_colour(), fmt::fg(colour), label), title_of(result));
  if (!result.reason.empty()) fmt::println("  {}", printable(result.reason));
  print_with_diffs(wants_colour(), details_of(result));
}

int run_verify(VerifyArguments& arguments) {
  arguments.options.overrides = arguments.common.overrides;
  arguments.options.limits = arguments.common.limits;
  const auto results = verify_files(arguments.options, [&](const verify::Result& result) {
    arguments.json ? fmt::println("{}", as_json(result)) : print_verified(result);
    std::fflush(stdout);
  });
  if (!arguments.json) fmt::println("{}", verify::summary_of(results));
  if (!arguments.junit.empty()) verify::write_junit(results, arguments.junit);
  return verify::exit_code_of(results);
}

}  // namespace

void add_verify_command(CLI::App& app, int& exit_code) {
  const auto arguments = std::make_shared<VerifyArguments>();
  verify::Options& options = arguments->options;
  CLI::App& command =
      *app.add_subcommand("verify", "Run files in real Node or Chrome, and fail on an unpredicted order");
  command.add_option("PATH", options.paths, "Files, and folders to search")->required()->type_name("");
  command.add_option("--with", options.binaries, "A Node or Chrome to run; repeatable (default: those on PATH)")
      ->type_name("BINARY")
      ->allow_extra_args(false);
  command.add_option("--runs", options.runs, "Real runs of each file (default: 5)")
      ->type_name("N")
      ->check(CLI::Range(1, 1'000'000).description(""));
  command.add_flag("--shake", options.shakes, "Inject stalls, to bring about the predicted orders that were not seen");
  command.add_option("--junit", arguments->junit, "Write the results as JUnit XML")->type_name("OUT.xml");
  command.add_flag("--json", arguments->json, "Print a line of JSON for each file");
  command.add_option("--jobs", options.jobs, "Files to run at once, which stall each other (default: 1)")
      ->type_name("N")
      ->check(CLI::Range(1, 512).description(""));
  add_timeout_option(command, options.timeout);
  command.get_option("--timeout")
      ->description("Real time that one run or search may take; 0 is no limit (default: 60)");
  add_coverage_option(command, arguments->common.overrides.search);
  add_search_budget(command, options.max_schedules);
  add_common_options(command, arguments->common);
  command.get_option("--io")->group("");
  command.callback([arguments, &exit_code] {
    take_standard_input(arguments->common, arguments->options.paths);
    exit_code = verify::supervise([&] { return run_verify(*arguments); });
  });
}

}  // namespace loopsim::cli
