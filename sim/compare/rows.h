#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/compare/trials.h"

namespace loopsim::compare {

/// A line of a table, with a cell for each trial. Its text is safe in a terminal.
struct Row {
  std::vector<std::string> cells;
  bool differs = false;
};

/// The trials' outputs, lined up, then their exit codes unless all are 0. Long runs of agreement are left out, and so
/// is all after `most_rows`.
std::vector<Row> output_rows(std::span<const Trial> trials, std::size_t most_rows);

/// Each figure, with its name in a first cell.
std::vector<Row> figure_rows(std::span<const Trial> trials);

}  // namespace loopsim::compare
