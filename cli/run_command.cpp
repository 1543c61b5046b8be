#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/schedule_options.h"
#include "cli/standard_streams.h"
#include "cli/stats_file.h"
#include "cli/trace_views.h"
#include "sim/core/error.h"
#include "sim/core/interrupt.h"
#include "sim/explore/search.h"
#include "sim/io/real_setting.h"
#include "sim/run/simulator.h"

namespace loopsim::cli {
namespace {

struct RunOptions : CommonOptions {
  std::filesystem::path file;
  std::vector<std::string> arguments;
  std::optional<std::string> stats;
  bool explain = false;
  std::optional<std::string> trace;
  ScheduleOptions schedule;
};

int run(RunOptions& options) {
  take_standard_input(options, {&options.file, 1});
  Scenario scenario = load_for_one_runtime(options.file, options.overrides, "run");
  scenario.program.arguments = options.arguments;
  const RuntimeProfile& profile = profile_for(scenario.runtimes.front());

  StatsFile stats(options.stats, scenario, options.file);
  const RealSetting setting(scenario.program, scenario.world);
  StandardStreams output(scenario.world.io);
  if (scenario.world.io == IoMode::real || options.stats || options.explain || options.trace)
    interrupt::start_catching();
  // Left for the operating system to clear away, which is quicker than V8 doing so.
  static auto* simulator = new Simulator(options.limits);
  const explore::Subject subject{*simulator, scenario.program, scenario.world, profile};
  std::optional<explore::Navigator> navigator;
  if (const auto schedule = asked_schedule(options.schedule, options.overrides, scenario.world, subject)) {
    navigator.emplace(*schedule);
  }
  RunRequest request{scenario.program, scenario.world, profile, output};
  if (navigator) request.chooser = &*navigator;
  request.figures = stats.figures();
  TraceViews views(options.explain, options.trace, request, options.file);
  const Outcome outcome = simulator->run(views.attached_to(request));
  views.finish(outcome);
  output.finish();
  if (!outcome.message.empty()) fmt::print(stderr, "loopsim: {}\n", outcome.message);
  stats.write(outcome.time);
  if (!navigator && scenario.world.io != IoMode::real && has_quick_race(subject, outcome)) {
    fmt::print(stderr, "loopsim: a race can change this output; `loopsim explore` lists every order\n");
  }
  return outcome.exit_code;
}

}  // namespace

void add_run_command(CLI::App& app, int& exit_code) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App* command = app.add_subcommand("run", "Print what a scenario or program prints, and exit with its code");
  command->add_option("FILE", options->file, "A JSON scenario, JavaScript file or HTML page; - is standard input")
      ->required()
      ->type_name("");
  command->add_option("ARGS", options->arguments, "The program's own arguments; put -- before any that start with -")
      ->type_name("");
  command
      ->add_option("--stats", options->stats,
                   "Write loop delay, time per phase and the pool's figures; - is a table on stderr")
      ->type_name("OUT.json");
  command->add_flag("--explain", options->explain,
                    "Show, around each line of output, which callback ran, when and why");
  command->add_option("--trace", options->trace, "Write a trace for Perfetto or Chrome's DevTools")
      ->type_name("OUT.json");
  add_schedule_options(*command, options->schedule);
  add_common_options(*command, *options);
  command->callback([options, &exit_code] {
    exit_code = run(*options);
    interrupt::die_if_received();
  });
}

}  // namespace loopsim::cli
