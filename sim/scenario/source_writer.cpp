#include "sim/scenario/source_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "sim/core/page_steps.h"

namespace loopsim::scenario {
namespace {

constexpr std::size_t deepest_indent = 24;  // So that the source grows no faster than the scenario.

std::string import_line(ModuleFormat format, std::string_view names, std::string_view module) {
  if (format == ModuleFormat::module) return fmt::format("import {} from '{}';", names, module);
  return fmt::format("const {} = require('{}');", names, module);
}

std::vector<std::string> page_prelude(const std::set<Support>& needed) {
  static constexpr auto parts = std::to_array<std::pair<Support, std::string_view>>({
      {Support::find, "const find = (selector) => {"},
      {Support::find, "  const element = document.querySelector(selector);"},
      {Support::find, "  if (element) return element;"},
      {Support::find, "  throw new Error(`No element matches ${selector}; an html step makes some`);"},
      {Support::find, "};"},
      // A message is the number of the steps that it is to run.
      {Support::letters, "const letters = [];"},
      {Support::letters, "const letter = (steps) => letters.push(steps) - 1;"},
      {Support::letters, "const openLetter = (event) => letters[event.data]();"},
      {Support::window_messages, "window.addEventListener('message', openLetter);"},
      {Support::port, "const { port1: port, port2: inbox } = new MessageChannel();"},
      {Support::port, "inbox.onmessage = openLetter;"},
      {Support::broadcast, "const broadcast = new BroadcastChannel('steps');"},
      {Support::broadcast, "new BroadcastChannel('steps').onmessage = openLetter;"},
  });
  std::vector<std::string> lines;
  for (const auto& [support, line] : parts) {
    // A worker runs the same lines, and the page's messages are not for it.
    const bool is_for_page =
        needed.contains(Support::role) && line.contains("openLetter") && !line.starts_with("const");
    if (needed.contains(support)) lines.push_back(fmt::format("{}{}", is_for_page ? "if (!role) " : "", line));
  }
  return lines;
}

std::vector<std::string> prelude(const std::set<Support>& needed, const std::set<std::string_view>& modules,
                                 ModuleFormat format) {
  std::vector<std::string> lines;
  std::vector<std::string_view> steps;
  if (needed.contains(Support::block)) steps.emplace_back("block");
  if (needed.contains(Support::pool)) steps.emplace_back("pool");
  if (!steps.empty()) {
    lines.push_back(import_line(format, fmt::format("{{ {} }}", fmt::join(steps, ", ")), steps_module));
  }
  for (const std::string_view module : modules) lines.push_back(import_line(format, module, module));
  if (needed.contains(Support::port_of)) {
    lines.emplace_back("const portOf = (server) => {");
    lines.emplace_back("  if (server && server.listening) return server.address().port;");
    lines.emplace_back("  throw new Error('The server is not listening; use it in or after its \"ready\" steps');");
    lines.emplace_back("};");
  }
  if (needed.contains(Support::close)) {
    lines.emplace_back(
        "const close = (open, done) => (open.listen ? open.close(done) : open.once('close', done).destroy());");
  }
  if (needed.contains(Support::role)) {
    std::vector<std::string_view> sources;
    if (modules.contains("worker_threads")) {
      lines.emplace_back(own_file_line);
      sources.emplace_back("worker_threads.workerData");
    }
    if (modules.contains("cluster")) sources.emplace_back("JSON.parse(process.env.SCENARIO_ROLE || 'null')");
    lines.push_back(fmt::format("{} {};", role_declaration, fmt::join(sources, " || ")));
  }
  if (needed.contains(Support::send)) {
    lines.emplace_back("const send = (to, text) => (to.postMessage ? to.postMessage(text) : to.send(text));");
  }
  if (needed.contains(Support::emitter)) {
    lines.push_back(import_line(format, "EventEmitter", "events"));
    lines.emplace_back("const emitter = new EventEmitter();");
  }
  if (needed.contains(Support::show)) {
    lines.emplace_back("const plain = (key, value) => (value instanceof Error ? value.message : value);");
    lines.emplace_back(
        "const show = (value) => (typeof plain('', value) === 'object' ? JSON.stringify(value, plain) : "
        "plain('', value));");
  }
  // Properties, since a variable for each of very many ids would overflow V8's stack.
  if (needed.contains(Support::ids)) lines.emplace_back("const ids = Object.create(null);");
  if (needed.contains(Support::settlers)) lines.emplace_back("const settlers = Object.create(null);");
  if (needed.contains(Support::started)) lines.emplace_back("const started = Date.now();");
  lines.append_range(page_prelude(needed));
  return lines;
}

}  // namespace

void SourceWriter::line(std::string_view text) {
  if (text.starts_with('}')) --depth_;
  source_.append(2 * std::min(depth_, deepest_indent), ' ');
  source_ += '\n';
  origins_.push_back(origin_);
  append(text);
}

void SourceWriter::append(std::string_view text) {
  source_.insert(source_.size() - 1, text);
  if (text.ends_with('{')) ++depth_;
}

LoweredSteps SourceWriter::finish(ModuleFormat format) && {
  const std::vector<std::string> head = prelude(needed_, modules_, format);
  if (!head.empty()) source_.insert(0, fmt::format("{}\n", fmt::join(head, "\n")));
  origins_.insert(origins_.begin(), head.size(), StepOrigin{});
  return {std::move(source_), format, std::move(origins_)};
}

}  // namespace loopsim::scenario
