#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/standard_streams.h"
#include "cli/stats_file.h"
#include "sim/core/error.h"
#include "sim/core/interrupt.h"
#include "sim/io/real_setting.h"
#include "sim/run/simulator.h"

namespace loopsim::cli {
namespace {

struct RunOptions : CommonOptions {
  std::filesystem::path file;
  std::vector<std::string> arguments;
  std::optional<std::string> stats;
};

int run(const RunOptions& options) {
  if (options.overrides.runtimes.size() > 1)
    throw InputError("run takes one --runtime; check and compare take several");
  Scenario scenario = load_scenario(options.file, options.overrides);
  scenario.program.arguments = options.arguments;
  const RuntimeProfile& profile = profile_for(scenario.runtimes.front());
  if (scenario.runtimes.size() > 1) {
    fmt::print(stderr, "loopsim: running {}, the first of {} runtimes; pick another with --runtime\n", profile.name,
               scenario.runtimes.size());
  }

  StatsFile stats(options.stats, scenario, options.file);
  const RealSetting setting(scenario.program, scenario.world);
  StandardStreams output(scenario.world.io);
  if (scenario.world.io == IoMode::real || options.stats) interrupt::start_catching();
  // Left for the operating system to clear away, which is quicker than V8 doing so.
  static auto* simulator = new Simulator(options.limits);
  RunRequest request{scenario.program, scenario.world, profile, output};
  request.figures = stats.figures();
  const Outcome outcome = simulator->run(request);
  output.finish();
  if (!outcome.message.empty()) fmt::print(stderr, "loopsim: {}\n", outcome.message);
  stats.write(outcome.time);
  return outcome.exit_code;
}

}  // namespace

void add_run_command(CLI::App& app, int& exit_code) {
  const auto options = std::make_shared<RunOptions>();
  CLI::App* command = app.add_subcommand("run", "Print what a scenario or program prints, and exit with its code");
  command->add_option("FILE", options->file, "A JSON scenario, or a JavaScript file")->required()->type_name("");
  command->add_option("ARGS", options->arguments, "The program's own arguments; put -- before any that start with -")
      ->type_name("");
  command
      ->add_option("--stats", options->stats,
                   "Write loop delay, time per phase and the pool's figures; - is a table on stderr")
      ->type_name("OUT.json");
  add_common_options(*command, *options);
  command->callback([options, &exit_code] {
    exit_code = run(*options);
    interrupt::die_if_received();
  });
}

}  // namespace loopsim::cli
