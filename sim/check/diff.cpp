#include "sim/check/diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sim/core/text.h"

namespace loopsim::check {
namespace {

using Lines = std::span<const std::string_view>;
using Index = std::ptrdiff_t;

/// One mark for each line of the diff: ' ', '-' or '+'.
using Script = std::string;

constexpr std::size_t context = 3;
constexpr Index most_edits = 2000;
constexpr Index most_comparisons = 50'000'000;

/// After some number of edits, the furthest line of `before` reached by each count of insertions among them.
using Frontier = std::vector<Index>;

bool arrives_by_insertion(const Frontier& previous, Index insertions) {
  return insertions == std::ssize(previous) || (insertions > 0 && previous[insertions - 1] > previous[insertions]);
}

Index start_of_run(const Frontier& previous, Index insertions) {
  return arrives_by_insertion(previous, insertions) ? previous[insertions - 1] : previous[insertions] + 1;
}

Script trace_back(const std::vector<Frontier>& frontiers, Index insertions) {
  Script script;
  for (std::size_t edits = frontiers.size() - 1; edits > 0; --edits) {
    const Frontier& previous = frontiers[edits - 1];
    script.append(frontiers[edits][insertions] - start_of_run(previous, insertions), ' ');
    const bool inserted = arrives_by_insertion(previous, insertions);
    script += inserted ? '+' : '-';
    if (inserted) --insertions;
  }
  script.append(frontiers[0][0], ' ');
  std::ranges::reverse(script);
  return script;
}

/// Myers' greedy search, within a budget.
std::optional<Script> shortest_script(Lines before, Lines after) {
  std::vector<Frontier> frontiers;
  Index comparisons = 0;
  for (Index edits = 0; edits <= most_edits; ++edits) {
    frontiers.emplace_back();
    for (Index insertions = 0; insertions <= edits; ++insertions) {
      Index from = edits == 0 ? 0 : start_of_run(frontiers[edits - 1], insertions);
      Index to = from + 2 * insertions - edits;
      for (; from < std::ssize(before) && to < std::ssize(after) && before[from] == after[to]; ++from, ++to) {
        if (++comparisons > most_comparisons) return std::nullopt;
      }
      frontiers.back().push_back(from);
      if (from == std::ssize(before) && to == std::ssize(after)) return trace_back(frontiers, insertions);
    }
  }
  return std::nullopt;
}

std::size_t end_of_hunk(const Script& script, std::size_t first_change) {
  const std::size_t gap = script.find(std::string(2 * context + 1, ' '), first_change);
  const std::size_t last_change = script.find_last_not_of(' ', gap);
  return std::min(last_change + 1 + context, script.size());
}

std::string range(std::size_t start, std::size_t end) {
  return fmt::format("{},{}", end > start ? start + 1 : start, end - start);
}

}  // namespace

Script edit_script(Lines before, Lines after) {
  if (auto script = shortest_script(before, after)) return *script;
  // Line by line instead: longer than need be, but it still shows where the texts part.
  Script script;
  const std::size_t paired = std::min(before.size(), after.size());
  for (std::size_t at = 0; at < paired; ++at) script += before[at] == after[at] ? " " : "-+";
  return script.append(before.size() - paired, '-').append(after.size() - paired, '+');
}

std::string unified_diff(std::string_view before, std::string_view after) {
  const auto old_lines = lines_of(before);
  const auto new_lines = lines_of(after);
  const Script script = edit_script(old_lines, new_lines);

  std::string diff;
  std::size_t mark = 0;
  std::size_t old_line = 0;
  std::size_t new_line = 0;
  for (std::size_t change = 0; (change = script.find_first_not_of(' ', mark)) != Script::npos;) {
    const std::size_t skipped = std::max(change - mark, context) - context;
    mark += skipped;
    const std::size_t old_start = old_line += skipped;
    const std::size_t new_start = new_line += skipped;
    std::string hunk;
    for (const std::size_t end = end_of_hunk(script, change); mark < end; ++mark) {
      hunk += script[mark];
      hunk += script[mark] == '+' ? new_lines[new_line] : old_lines[old_line];
      if (!hunk.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
      if (script[mark] != '+') ++old_line;
      if (script[mark] != '-') ++new_line;
    }
    diff += fmt::format("@@ -{} +{} @@\n{}", range(old_start, old_line), range(new_start, new_line), hunk);
  }
  return diff;
}

}  // namespace loopsim::check
