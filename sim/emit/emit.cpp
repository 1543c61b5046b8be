#include "sim/emit/emit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/check/text.h"
#include "sim/emit/node_parts.h"
#include "sim/io/temporary_folder.h"
#include "sim/scenario/names.h"
#include "sim/scenario/source_writer.h"

namespace loopsim::emit {
namespace {

using scenario::string_literal;

// setTimeout takes a longer delay for 1 ms.
constexpr double longest_timeout_ms = 0x7fff'ffff;

std::string comment(std::string_view text) {
  std::string lines;
  const std::string safe = check::printable(text);
  for (const std::string_view line : check::lines_of(safe))
    lines += fmt::format("// {}\n", check::without_newline(line));
  return lines;
}

/// The lowered steps, apart from the line that imports what only loopsim has.
struct Steps {
  explicit Steps(std::string_view source) : rest(source) {
    const std::string_view first = source.substr(0, source.find('\n') + 1);
    const bool imports = first.starts_with("const {") || first.starts_with("import {");
    if (!imports || !first.contains(scenario::steps_module)) return;
    imported = first;
    rest.remove_prefix(first.size());
  }

  std::string_view imported;
  std::string_view rest;
};

std::string environment(const World& world, bool is_module) {
  constexpr auto pool_size = "UV_THREADPOOL_SIZE";
  std::map<std::string, std::string> variables = world.env;
  if (world.pool_size) variables[pool_size] = std::to_string(*world.pool_size);
  std::string lines;
  if (is_module && variables.contains(pool_size)) {
    lines = fmt::format(node_parts::restart_with_pool_size, string_literal(variables[pool_size]));
  }
  for (const auto& [name, value] : variables) {
    lines += fmt::format("process.env[{}] = {};\n", string_literal(name), string_literal(value));
  }
  return lines;
}

std::string files(const World& world) {
  std::string writes;
  for (const auto& [path, content] : world.files) {
    require_inside_folder(path);
    writes += fmt::format("  write({}, {});\n", string_literal(path), string_literal(content));
  }
  return writes.empty() ? "" : fmt::format(node_parts::files, writes);
}

Emitted node_program(const Scenario& scenario) {
  const auto& [program, world] = std::tie(scenario.program, scenario.world);
  const bool is_module = program.steps && program.steps->format == ModuleFormat::module;
  const std::string_view extension = is_module ? ".mjs" : ".cjs";
  const Steps steps(program.steps ? std::string_view(program.steps->source) : "");

  std::vector<std::string> setting{environment(world, is_module), files(world)};
  if (steps.imported.contains("block")) setting.emplace_back(node_parts::block);
  if (steps.imported.contains("pool")) setting.emplace_back(node_parts::pool);
  if (world.until) setting.push_back(fmt::format(node_parts::until, std::min(to_ms(*world.until), longest_timeout_ms)));
  std::erase(setting, "");
  if (is_module && !setting.empty()) setting.emplace(setting.begin(), node_parts::require_in_module);

  std::string source = comment(scenario.description);
  source += comment(fmt::format("From `loopsim emit`. Save it as a {} file, and run it with node.", extension));
  for (const std::string& part : setting) source += '\n' + part;
  source += setting.empty() ? "\n" : "\n// The scenario.\n";
  source +=
      program.steps ? std::string(steps.rest) : fmt::format(node_parts::script, string_literal(program.file.native()));
  return {std::move(source), extension};
}

}  // namespace

Emitted emit(const Scenario& scenario, std::string_view runtime) {
  profile_for(runtime);
  return node_program(scenario);
}

}  // namespace loopsim::emit
