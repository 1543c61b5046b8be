#include "sim/compare/rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "sim/check/diff.h"
#include "sim/core/text.h"

namespace loopsim::compare {
namespace {

using Lines = std::vector<std::string_view>;
/// A line of each output. Each keeps its "\n", so only a missing one is empty.
using Tuple = std::vector<std::string_view>;

constexpr std::size_t longest_agreement = 24;
constexpr std::size_t context = 3;

bool differs(const auto& cells) { return std::ranges::adjacent_find(cells, std::not_equal_to{}) != cells.end(); }

/// Puts the lines up to `ends` level with each other.
void add_block(std::vector<Tuple>& tuples, const std::vector<Lines>& outputs, std::vector<std::size_t>& next,
               const std::vector<std::size_t>& ends) {
  while (next != ends) {
    Tuple& tuple = tuples.emplace_back();
    for (std::size_t at = 0; at < outputs.size(); ++at)
      tuple.push_back(next[at] < ends[at] ? outputs[at][next[at]++] : "");
  }
}

/// For each line of the first output, where it is in those outputs whose diff keeps it.
std::vector<std::vector<std::size_t>> places_of_lines(const std::vector<Lines>& outputs) {
  std::vector<std::vector<std::size_t>> places(outputs.front().size());
  for (const Lines& output : outputs) {
    std::size_t first = 0;
    std::size_t other = 0;
    for (const char mark : check::edit_script(outputs.front(), output)) {
      if (mark == ' ') places[first].push_back(other);
      if (mark != '+') ++first;
      if (mark != '-') ++other;
    }
  }
  return places;
}

std::vector<Tuple> line_up(const std::vector<Lines>& outputs, const std::vector<std::vector<std::size_t>>& anchors) {
  std::vector<Tuple> tuples;
  std::vector<std::size_t> next(outputs.size());
  for (const auto& places : anchors) {
    if (places.size() == outputs.size()) add_block(tuples, outputs, next, places);
  }
  add_block(tuples, outputs, next, outputs | std::views::transform(&Lines::size) | std::ranges::to<std::vector>());
  return tuples;
}

/// Line by line reads best when two lines swap; by their common lines, when one moves far or is missing.
std::vector<Tuple> best_line_up(const std::vector<Lines>& outputs) {
  std::vector<Tuple> plain = line_up(outputs, {});
  std::vector<Tuple> anchored = line_up(outputs, places_of_lines(outputs));
  const auto marks = [](const std::vector<Tuple>& tuples) { return std::ranges::count_if(tuples, differs<Tuple>); };
  return marks(anchored) < marks(plain) ? std::move(anchored) : std::move(plain);
}

Row row_of(const Tuple& tuple) {
  Row row{.differs = differs(tuple)};
  for (const std::string_view line : tuple) {
    std::string& cell = row.cells.emplace_back();
    const std::string shown = printable(clipped(line, 1));
    for (const char byte : without_newline(shown)) cell += byte == '\t' ? "\\t" : std::string(1, byte);
    if (row.differs && !line.empty() && !line.ends_with('\n')) cell += " (no newline)";
  }
  return row;
}

Row note(std::size_t columns, const std::string& text) { return {std::vector(columns, text)}; }

}  // namespace

std::vector<Row> output_rows(std::span<const Trial> trials, std::size_t most_rows) {
  std::vector<Lines> outputs;
  for (const Trial& trial : trials) outputs.push_back(lines_of(trial.output));
  const std::vector<Tuple> tuples = best_line_up(outputs);

  std::vector<Row> rows;
  auto next = tuples.begin();
  const auto add = [&](std::size_t count) {
    for (; count > 0; --count) rows.push_back(row_of(*next++));
  };
  while (next != tuples.end() && rows.size() < most_rows) {
    const std::size_t alike = std::find_if(next, tuples.end(), differs<Tuple>) - next;
    if (alike <= longest_agreement) {
      add(std::max<std::size_t>(alike, 1));
      continue;
    }
    add(context);
    rows.push_back(note(trials.size(), fmt::format("... {} alike", alike - 2 * context)));
    next += static_cast<std::ptrdiff_t>(alike - 2 * context);
    add(context);
  }
  if (next != tuples.end()) rows.push_back(note(trials.size(), fmt::format("... {} more", tuples.end() - next)));

  if (std::ranges::all_of(trials, [](const Trial& trial) { return trial.exit_code == 0; })) return rows;
  Row& ending = rows.emplace_back();
  for (const Trial& trial : trials) {
    ending.cells.push_back(trial.failure.empty() ? fmt::format("(exit {})", trial.exit_code) : "(not finished)");
  }
  ending.differs = differs(ending.cells);
  return rows;
}

std::vector<Row> figure_rows(std::span<const Trial> trials) {
  std::vector<std::string> names;
  for (const Trial& trial : trials) {
    for (const Reading& reading : trial.readings) {
      if (!reading.name.contains("phaseMs.") && !std::ranges::contains(names, reading.name))
        names.push_back(reading.name);
    }
  }
  std::vector<Row> rows;
  for (const std::string& name : names) {
    Row& row = rows.emplace_back(std::vector{name});
    for (const Trial& trial : trials) {
      const auto value = find_reading(trial.readings, name);
      row.cells.push_back(value ? fmt::to_string(*value) : "");
    }
    row.differs = differs(std::span(row.cells).subspan(1));
  }
  return rows;
}

}  // namespace loopsim::compare
