#include <fmt/format.h>

#include <memory>

#include "cli/commands.h"
#include "sim/core/error.h"
#include "sim/emit/emit.h"
#include "sim/scenario/files.h"

namespace loopsim::cli {
namespace {

struct EmitOptions : CommonOptions {
  std::filesystem::path file;
};

void run_emit(EmitOptions& options) {
  take_standard_input(options, {&options.file, 1});
  if (options.overrides.runtimes.size() > 1) throw InputError("emit takes one --runtime");
  const Scenario scenario = load_scenario(options.file, options.overrides);
  if (!scenario::is_scenario(options.overrides.piped ? options.overrides.piped->name : options.file)) {
    throw InputError(fmt::format("{}: this is a program already; emit takes a .json scenario", options.file.string()));
  }
  fmt::print("{}", emit::emit(scenario, scenario.runtimes.front()).source);
}

}  // namespace

void add_emit_command(CLI::App& app) {
  const auto options = std::make_shared<EmitOptions>();
  CLI::App& command = *app.add_subcommand("emit", "Print a scenario as a program that the real runtime runs");
  command.add_option("FILE", options->file, "A JSON scenario; - is standard input")->required()->type_name("");
  add_common_options(command, *options);
  // Only what shapes the world has any bearing on a program that runs elsewhere.
  for (CLI::Option* option : command.get_options()) {
    if (option->get_group() == "Limits" || option->check_name("--io") || option->check_name("--seed"))
      option->group("");
  }
  command.callback([options] { run_emit(*options); });
}

}  // namespace loopsim::cli
