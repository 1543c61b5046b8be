#include <fmt/format.h>
#include <unistd.h>

#include <charconv>

#include "cli/commands.h"
#include "sim/core/error.h"

namespace loopsim::cli {
namespace {

/// Unlike CLI::Range, it turns down "nan" and an empty word.
CLI::Validator number_between(double least, double most) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    const bool fits = std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc{} &&
                      value >= least && value <= most;
    return fits ? "" : fmt::format("expected a number from {:g} to {:g}, not {:?}", least, most, text);
  };
  return {check, ""};
}

void set_variables(std::map<std::string, std::string>& env, const std::vector<std::string>& assignments) {
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == 0 || equals == std::string::npos) throw InputError("--env " + assignment + ": expected NAME=VALUE");
    env[assignment.substr(0, equals)] = assignment.substr(equals + 1);
  }
}

/// A server runs until it is stopped. The limits' own flags are declared later, so they are applied after this.
void use_real_io(CommonOptions& options) {
  constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();
  options.overrides.io = IoMode::real;
  options.limits.callbacks = options.limits.steps = never;
  options.limits.output_mb = never >> 20;
  options.limits.cpu_seconds = 0;
}

/// Whoever allows more callbacks or steps allows the time that they take.
void allow_time_for(CLI::Option* count, std::uint64_t usual, Limits& limits) {
  count->each([usual, &limits](const std::string& text) {
    const double seconds = static_cast<double>(Limits().cpu_seconds) * std::stod(text) / static_cast<double>(usual);
    if (limits.cpu_seconds != 0) limits.cpu_seconds = std::max(limits.cpu_seconds, static_cast<std::uint64_t>(seconds));
  });
}

}  // namespace

CLI::Option* add_limit(CLI::App& command, const std::string& flag, std::uint64_t& limit, std::uint64_t least,
                       std::uint64_t most, const std::string& description) {
  // Read as a double, so that 1e10 is accepted.
  return command
      .add_option_function<double>(
          flag, [&limit](double value) { limit = static_cast<std::uint64_t>(value); }, description)
      ->check(number_between(static_cast<double>(least), static_cast<double>(most)))
      ->type_name("N")
      ->default_str(std::to_string(limit))
      ->group("Limits");
}

void add_timeout_option(CLI::App& command, std::chrono::seconds& timeout) {
  command
      .add_option_function<int>(
          "--timeout", [&timeout](int seconds) { timeout = std::chrono::seconds(seconds); },
          "Real time that one file may take; 0 is no limit (default: 60)")
      ->type_name("SECONDS")
      ->check(CLI::Range(0, 1'000'000).description(""));
}

void add_coverage_option(CLI::App& command, std::optional<Coverage>& coverage) {
  command
      .add_option_function<std::string>(
          "--search",
          [&coverage](const std::string& text) {
            coverage = Coverage::parse(text);
            if (!coverage) throw CLI::ValidationError("--search", "expected all, default, or a number of samples");
          },
          "The orders to look for: all (the default), default, or that many random schedules besides")
      ->type_name("all|default|N");
}

void add_search_budget(CLI::App& command, std::uint64_t& max_schedules) {
  constexpr std::uint64_t most = 1'000'000'000;
  add_limit(command, "--max-schedules", max_schedules, 1, most,
            "Runs in a search for other orders; fewer if they are long");
}

void take_standard_input(CommonOptions& options, std::span<const std::filesystem::path> paths) {
  const std::string& type = options.input_type;
  if (!std::ranges::contains(paths, std::filesystem::path(scenario::piped_path))) {
    if (type.empty()) return;
    throw InputError("--input-type is for standard input, which is -; a file's extension says what it is");
  }
  if (!type.empty() && !std::ranges::contains(scenario::input_types, type, &scenario::InputType::name)) {
    throw InputError(fmt::format("--input-type: expected json, commonjs, module or html, not {:?}", type));
  }
  if (isatty(STDIN_FILENO) != 0) fmt::print(stderr, "loopsim: reading standard input; Ctrl-D ends it\n");
  options.overrides.piped = std::make_shared<scenario::Piped>(scenario::Piped::read(type));
}

Scenario load_for_one_runtime(const std::filesystem::path& file, const Overrides& overrides, std::string_view command) {
  if (overrides.runtimes.size() > 1)
    throw InputError(fmt::format("{} takes one --runtime; check and compare take several", command));
  Scenario scenario = load_scenario(file, overrides);
  if (scenario.runtimes.size() > 1) {
    fmt::print(stderr, "loopsim: running {}, the first of {} runtimes; pick another with --runtime\n",
               profile_for(scenario.runtimes.front()).name, scenario.runtimes.size());
  }
  return scenario;
}

void add_common_options(CLI::App& command, CommonOptions& options) {
  Overrides& overrides = options.overrides;
  command
      .add_option("--runtime", overrides.runtimes,
                  "node10, node18, node20, node22, node24 (or node, the default), node26, chrome, browser")
      ->type_name("RUNTIME")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .add_option_function<double>(
          "--until", [&overrides](double ms) { overrides.until = from_ms(ms); },
          "End the run, normally, at this virtual time")
      ->check(number_between(0, max_stated_ms))
      ->type_name("MS");
  command
      .add_option_function<double>(
          "--jitter", [&overrides](double ms) { overrides.jitter = from_ms(ms); },
          "How long the program may be stalled, on top of its costs (default 5)")
      ->check(number_between(0, max_jitter_ms))
      ->type_name("MS");
  command.add_option("--pool-size", overrides.pool_size, "Threads in the pool (default 4)")
      ->type_name("N")
      ->check(number_between(1, max_pool_size));
  command.add_option("--seed", overrides.seed, "Seeds Math.random, the start date and the process id (default 1)")
      ->type_name("N");
  command
      .add_option_function<std::vector<std::string>>(
          "--env", [&overrides](const auto& assignments) { set_variables(overrides.env, assignments); },
          "Put a variable in process.env, which is otherwise empty")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command
      .add_option_function<std::string>(
          "--io",
          [&options](const std::string& mode) {
            if (mode == "real") use_real_io(options);
          },
          "virtual (default): nothing on disk changes, and no socket is opened. real: libuv and the real clock")
      ->check(CLI::IsMember({"virtual", "real"}).description(""))
      ->type_name("virtual|real");
  command.add_option("--input-type", options.input_type, "What - holds, if its text does not make that plain")
      ->type_name("json|commonjs|module|html");

  constexpr std::uint64_t most = 1'000'000'000'000'000;
  constexpr std::uint64_t most_mb = 1'000'000;
  constexpr std::uint64_t most_seconds = 1'000'000'000;
  constexpr std::uint64_t least_heap_mb = 16;
  Limits& limits = options.limits;
  allow_time_for(
      add_limit(command, "--max-callbacks", limits.callbacks, 1, most, "Timers, immediates, ticks and other callbacks"),
      limits.callbacks, limits);
  allow_time_for(
      add_limit(command, "--max-steps", limits.steps, 1, most, "Steps of computation, about a nanosecond each"),
      limits.steps, limits);
  add_limit(command, "--max-cpu", limits.cpu_seconds, 0, most_seconds,
            "Seconds of processor time for one run; 0 is no limit");
  add_limit(command, "--max-output", limits.output_mb, 1, most_mb, "Megabytes printed");
  add_limit(command, "--max-memory", limits.memory_mb, least_heap_mb, most_mb,
            "Megabytes of heap, and of array buffers; the whole process may take four times that");
}

}  // namespace loopsim::cli
