#include "sim/report/source_text.h"

#include <algorithm>
#include <array>
#include <span>

#include "sim/core/error.h"
#include "sim/core/text.h"
#include "sim/scenario/files.h"

namespace loopsim::report {
namespace {

constexpr std::uintmax_t largest_source_mib = 8;

bool answers(const Route& route, const std::string& name) {
  if (route.origin.host.empty()) return route.target == '/' + name;
  return name.contains("://" + route.origin.host) && name.ends_with(route.target);
}

std::optional<std::string> bytes_of(const std::string& name, const Program& program, const World& world) {
  const std::filesystem::path file = (program.file.parent_path() / name).lexically_normal();
  if (program.piped && file == program.file) return program.piped;
  for (const auto& [path, content] : world.files) {
    if ((program.directory / path).lexically_normal() == file) return content;
  }
  for (const Route& route : world.network) {
    if (answers(route, name)) return route.body;
  }
  try {
    return scenario::read_file(file, largest_source_mib);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string with_plain_newlines(std::string_view text, bool is_javascript) {
  constexpr std::string_view byte_order_mark = "\uFEFF";
  constexpr auto breaks = std::to_array<std::string_view>({"\r\n", "\r", "\u2028", "\u2029"});
  const std::span counted = std::span(breaks).first(is_javascript ? breaks.size() : 2);
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(counted, [&](std::string_view each) { return text.starts_with(each); });
    plain += found == counted.end() ? text.front() : '\n';
    text.remove_prefix(found == counted.end() ? 1 : found->size());
  }
  return plain;
}

}  // namespace

std::optional<std::string> source_text(const std::string& name, const Program& program, const World& world) {
  const bool is_javascript = !scenario::is_scenario(name) && !scenario::is_page(name);
  return bytes_of(name, program, world).transform([&](const std::string& bytes) {
    return printable(with_plain_newlines(bytes, is_javascript));
  });
}

}  // namespace loopsim::report
