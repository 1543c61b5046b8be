#include "cli/schedule_options.h"

#include <fmt/format.h>

#include "sim/core/error.h"

namespace loopsim::cli {

void add_schedule_options(CLI::App& command, ScheduleOptions& options) {
  command.add_option("--schedule", options.token, "Replay one of the orders that explore lists")->type_name("TOKEN");
  command.add_option("--shuffle", options.shuffle, "Take the Nth random schedule that the jitter allows")
      ->type_name("N")
      ->excludes("--schedule");
}

std::optional<explore::Schedule> asked_schedule(const ScheduleOptions& options, const Overrides& overrides,
                                                World& world, const explore::Subject& subject) {
  if (!options.token && !options.shuffle) return std::nullopt;
  if (world.io == IoMode::real) throw InputError("a schedule needs the virtual clock; leave out --io real");
  if (options.shuffle) {
    explore::Schedule drawn = try_schedule(subject, subject.usual_schedule(), {.shuffle = options.shuffle}).schedule;
    fmt::print(stderr, "loopsim: shuffle {} is --schedule {}\n", *options.shuffle, format_token(drawn));
    return drawn;
  }
  explore::Schedule schedule = explore::parse_token(*options.token);
  if (overrides.seed.value_or(schedule.seed) != schedule.seed ||
      overrides.jitter.value_or(schedule.jitter) != schedule.jitter) {
    throw InputError("--schedule carries its own seed and jitter; leave out --seed and --jitter");
  }
  world.seed = schedule.seed;
  world.jitter = schedule.jitter;
  require_fit(subject, schedule);
  return schedule;
}

}  // namespace loopsim::cli
