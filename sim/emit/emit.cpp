#include "sim/emit/emit.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "sim/core/error.h"
#include "sim/core/page_steps.h"
#include "sim/core/text.h"
#include "sim/emit/node_parts.h"
#include "sim/emit/outside_world.h"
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
  const std::string safe = printable(text);
  for (const std::string_view line : lines_of(safe)) lines += fmt::format("// {}\n", without_newline(line));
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

  /// When they follow that text.
  [[nodiscard]] int offset_after(std::string_view text) const {
    return static_cast<int>(std::ranges::count(text, '\n')) - (imported.empty() ? 0 : 1);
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

Emitted node_program(const Scenario& scenario, std::string_view extra) {
  const auto& [program, world] = std::tie(scenario.program, scenario.world);
  const bool is_module = program.steps && program.steps->format == ModuleFormat::module;
  const std::string_view extension = is_module ? ".mjs" : ".cjs";
  const Steps steps(program.steps ? std::string_view(program.steps->source) : "");

  // Workers run the same file.
  const bool has_workers = steps.rest.contains(fmt::format("\n{}", scenario::role_declaration));
  const auto once = [&](const std::string& part) {
    return has_workers && !part.empty() ? fmt::format(node_parts::in_main_loop_only, part) : part;
  };
  std::vector<std::string> setting{environment(world, is_module), once(files(world))};
  if (steps.imported.contains("block")) setting.emplace_back(node_parts::block);
  const bool has_pool = steps.imported.contains("pool");
  const std::string outside = once(outside_world(world));
  if (has_pool || !outside.empty()) setting.insert(setting.end(), {std::string(node_parts::pipe), outside});
  if (has_pool) setting.emplace_back(node_parts::pool);
  if (world.until) setting.push_back(fmt::format(node_parts::until, std::min(to_ms(*world.until), longest_timeout_ms)));
  setting.emplace_back(extra);
  std::erase(setting, "");
  if (is_module && !setting.empty()) setting.emplace(setting.begin(), node_parts::require_in_module);

  std::string source = comment(scenario.description);
  source += comment(fmt::format("From `loopsim emit`. Save it as a {} file, and run it with node.", extension));
  for (const std::string& part : setting) source += '\n' + part;
  source += setting.empty() ? "\n" : "\n// The scenario.\n";
  const int steps_offset = steps.offset_after(source);
  source += steps.rest;
  if (!program.steps && !program.piped)
    source += fmt::format(node_parts::script, string_literal(program.file.native()));
  return {std::move(source), extension, steps_offset};
}

std::string as_html_text(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    html += letter == '<' || letter == '>' || letter == '&' ? fmt::format("&#{};", +letter) : std::string(1, letter);
  }
  return html;
}

/// A file can bring no server and no user with it.
std::string needs_of_page(const World& world) {
  std::string needs;
  for (const auto& [path, content] : world.files) needs += fmt::format("  the file {}\n", path);
  for (const Route& route : world.network) {
    needs += fmt::format("  an answer from {}{} in {} ms\n", route.origin.host, route.target, to_ms(route.latency));
  }
  for (const UserInput& input : world.input)
    needs += fmt::format("  a click on {} at {} ms\n", input.click, to_ms(input.at));
  if (needs.empty()) return "";
  return fmt::format("<!-- It needs these, which `loopsim verify` supplies:\n{}-->\n", as_html_text(needs));
}

Emitted page(const Scenario& scenario) {
  const std::optional<LoweredSteps>& lowered = scenario.program.steps;
  if (!lowered) throw InputError("emit: a page is made from steps; open the script's own page in the browser");
  const std::string source = steps_for_page(
      *lowered, "URL.createObjectURL(new Blob([[...document.scripts].at(-1).text], { type: 'text/javascript' }))");
  const Steps steps(source);
  if (steps.imported.contains("pool")) throw InputError("emit: a page cannot have a pool step");

  constexpr std::string_view frame = R"(<!doctype html>
<!-- From `loopsim emit`. Save it as a .html file, open it, and look at the console. -->
<meta charset="utf-8">
{}<title>{}</title>
<body>
<script{}>
{})";
  constexpr std::string_view block =
      "const block = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };\n";
  const std::string start = fmt::format(frame, needs_of_page(scenario.world), as_html_text(scenario.description),
                                        lowered->format == ModuleFormat::module ? R"( type="module")" : "",
                                        steps.imported.empty() ? "" : block);
  return {fmt::format("{}{}</script>\n", start, steps.rest), ".html", steps.offset_after(start)};
}

}  // namespace

Emitted emit(const Scenario& scenario, std::string_view runtime, std::string_view extra) {
  return profile_for(runtime).is_browser() ? page(scenario) : node_program(scenario, extra);
}

}  // namespace loopsim::emit
