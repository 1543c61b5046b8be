#include "cli/table.h"

#include <algorithm>
#include <numeric>

#include "cli/terminal.h"

namespace loopsim::cli {
namespace {

constexpr std::string_view divider = " | ";
constexpr std::size_t mark_width = 2;
constexpr std::size_t narrowest = 6;

std::size_t total_of(const std::vector<std::size_t>& widths) {
  return std::accumulate(widths.begin(), widths.end(), mark_width + divider.size() * (widths.size() - 1));
}

void print_row(const compare::Row& row, const std::vector<std::size_t>& widths, bool colour, fmt::text_style style) {
  std::vector<std::vector<Piece>> cells;
  std::size_t height = 0;
  for (const std::string& cell : row.cells)
    height = std::max(height, cells.emplace_back(wrapped(cell, widths[cells.size()])).size());
  for (std::size_t at = 0; at < height; ++at) {
    std::string line = row.differs ? "* " : "  ";
    for (std::size_t column = 0; column < cells.size(); ++column) {
      const Piece piece = at < cells[column].size() ? cells[column][at] : Piece{};
      line.append(column > 0 ? divider : "").append(piece.text).append(widths[column] - piece.width, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::println("{}", painted(colour, style, line));
  }
}

}  // namespace

Table::Table(std::vector<std::string> headings, std::vector<compare::Row> rows)
    : heading_{std::move(headings)}, rows_(std::move(rows)), widths_(heading_.cells.size()) {
  const auto make_room = [this](const compare::Row& row) {
    for (std::size_t column = 0; column < widths_.size(); ++column) {
      widths_[column] = std::max(widths_[column], wrapped(row.cells[column], std::string::npos).front().width);
    }
  };
  make_room(heading_);
  std::ranges::for_each(rows_, make_room);
}

std::size_t Table::full_width() const { return total_of(widths_); }

void Table::print(std::size_t width, bool colour) const {
  std::vector<std::size_t> widths = widths_;
  while (total_of(widths) > width && std::ranges::max(widths) > narrowest) --*std::ranges::max_element(widths);
  compare::Row rule;
  for (const std::size_t column : widths) rule.cells.emplace_back(column, '-');
  print_row(heading_, widths, colour, fmt::emphasis::bold);
  print_row(rule, widths, false, {});
  for (const compare::Row& row : rows_)
    print_row(row, widths, colour && row.differs, fmt::fg(fmt::terminal_color::yellow));
}

}  // namespace loopsim::cli
