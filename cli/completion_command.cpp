#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/completion.h"
#include "sim/scenario/vocabulary.h"

namespace loopsim::cli {
namespace completion {
namespace {

/// An option's type name says what it takes: `DIR`, `OUT.json`, `RUNTIME`, or words such as `all|default|N`.
Value value_of(const CLI::Option& option) {
  using enum Value::Kind;
  const std::string name = option.get_type_name();
  if (option.get_items_expected_max() == 0) return {};
  if (name.empty()) return {file, option.get_name()};
  if (name == "DIR") return {folder, name};
  if (name == "BINARY" || name.starts_with("OUT.")) return {file, name};
  Value value{anything, name};
  if (name == "RUNTIME") {
    value.kind = word_list;
    for (const std::string_view runtime : scenario::runtime_names()) value.words.emplace_back(runtime);
  } else if (name.contains('|')) {
    value = {word, "value", CLI::detail::split(name, '|')};
    std::erase(value.words, "N");
  }
  return value;
}

Command describe(const CLI::App& app) {
  Command command{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_group().empty()) continue;  // Hidden.
    if (!option->nonpositional()) {
      if (command.operands.kind == Value::Kind::none) command.operands = value_of(*option);
      continue;
    }
    Flag& flag = command.flags.emplace_back(
        Flag{{}, option->get_description(), value_of(*option), option->get_items_expected_max() > 1});
    for (const std::string& name : option->get_snames()) flag.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) flag.names.push_back("--" + name);
  }
  for (const CLI::App* each : app.get_subcommands({})) command.commands.push_back(describe(*each));
  return command;
}

std::string script_for(const std::string& shell, const Command& program) {
  if (shell == "bash") return for_bash(program);
  if (shell == "zsh") return for_zsh(program);
  if (shell == "fish") return for_fish(program);
  throw CLI::ValidationError("SHELL", fmt::format("expected bash, zsh or fish, not {:?}", shell));
}

}  // namespace
}  // namespace completion

void add_completion_command(CLI::App& app) {
  CLI::App& command = *app.add_subcommand("completion", "Print a script with which a shell completes these commands");
  const CLI::Option* shell = command.add_option("SHELL")->required()->type_name("bash|zsh|fish");
  command.callback(
      [&app, shell] { fmt::print("{}", completion::script_for(shell->as<std::string>(), completion::describe(app))); });
}

}  // namespace loopsim::cli
