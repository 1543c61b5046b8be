#include "sim/figures/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>

namespace loopsim {

std::string readings_as_json(const Readings& readings) {
  nlohmann::ordered_json root;
  for (const auto& [name, value] : readings) {
    // Not a JSON pointer, which would take a worker's number for an index.
    nlohmann::ordered_json* node = &root;
    for (const auto key : std::views::split(name, '.')) node = &(*node)[std::string(key.begin(), key.end())];
    if (value == std::floor(value)) {
      *node = static_cast<std::int64_t>(value);
    } else {
      *node = value;
    }
  }
  return root.dump(2) + '\n';
}

std::string readings_as_table(const Readings& readings) {
  std::vector<std::pair<std::string, std::string>> rows;
  std::size_t width = 0;
  for (const auto& [name, value] : readings) {
    const std::size_t dot = name.rfind('.');
    const std::string group = name.substr(0, dot);
    auto row = std::ranges::find(rows, group, &decltype(rows)::value_type::first);
    if (row == rows.end()) row = rows.insert(row, {group, ""});
    row->second += fmt::format("  {}{}", dot == std::string::npos ? "" : name.substr(dot + 1) + ' ', value);
    width = std::max(width, group.size());
  }
  std::string table;
  for (const auto& [group, values] : rows) table += fmt::format("{:{}}{}\n", group, width, values);
  return table;
}

}  // namespace loopsim
