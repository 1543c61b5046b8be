#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/standard_streams.h"
#include "cli/stats_file.h"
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
  std::optional<std::string> schedule;
  std::optional<std::uint64_t> shuffle;
};

/// The schedule that the flags ask for, if any. Its seed and jitter become the world's.
std::optional<explore::Schedule> asked_schedule(const RunOptions& options, World& world,
                                                const explore::Subject& subject) {
  if (!options.schedule && !options.shuffle) return std::nullopt;
  if (world.io == IoMode::real) throw InputError("a schedule needs the virtual clock; leave out --io real");
  if (options.shuffle) {
    explore::Schedule drawn = try_schedule(subject, subject.usual_schedule(), {.shuffle = options.shuffle}).schedule;
    fmt::print(stderr, "loopsim: shuffle {} is --schedule {}\n", *options.shuffle, format_token(drawn));
    return drawn;
  }
  explore::Schedule schedule = explore::parse_token(*options.schedule);
  if (options.overrides.seed.value_or(schedule.seed) != schedule.seed ||
      options.overrides.jitter.value_or(schedule.jitter) != schedule.jitter) {
    throw InputError("--schedule carries its own seed and jitter; leave out --seed and --jitter");
  }
  world.seed = schedule.seed;
  world.jitter = schedule.jitter;
  require_fit(subject, schedule);
  return schedule;
}

int run(const RunOptions& options) {
  Scenario scenario = load_for_one_runtime(options.file, options.overrides, "run");
  scenario.program.arguments = options.arguments;
  const RuntimeProfile& profile = profile_for(scenario.runtimes.front());

  StatsFile stats(options.stats, scenario, options.file);
  const RealSetting setting(scenario.program, scenario.world);
  StandardStreams output(scenario.world.io);
  if (scenario.world.io == IoMode::real || options.stats) interrupt::start_catching();
  // Left for the operating system to clear away, which is quicker than V8 doing so.
  static auto* simulator = new Simulator(options.limits);
  const explore::Subject subject{*simulator, scenario.program, scenario.world, profile};
  std::optional<explore::Navigator> navigator;
  if (const auto schedule = asked_schedule(options, scenario.world, subject)) navigator.emplace(*schedule);
  RunRequest request{scenario.program, scenario.world, profile, output};
  if (navigator) request.chooser = &*navigator;
  request.figures = stats.figures();
  const Outcome outcome = simulator->run(request);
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
  command->add_option("FILE", options->file, "A JSON scenario, or a JavaScript file")->required()->type_name("");
  command->add_option("ARGS", options->arguments, "The program's own arguments; put -- before any that start with -")
      ->type_name("");
  command
      ->add_option("--stats", options->stats,
                   "Write loop delay, time per phase and the pool's figures; - is a table on stderr")
      ->type_name("OUT.json");
  command->add_option("--schedule", options->schedule, "Replay one of the orders that explore lists")
      ->type_name("TOKEN");
  command->add_option("--shuffle", options->shuffle, "Take the Nth random schedule that the jitter allows")
      ->type_name("N")
      ->excludes("--schedule");
  add_common_options(*command, *options);
  command->callback([options, &exit_code] {
    exit_code = run(*options);
    interrupt::die_if_received();
  });
}

}  // namespace loopsim::cli
