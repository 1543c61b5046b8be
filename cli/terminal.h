#pragma once

#include <fmt/color.h>

#include <string>
#include <string_view>
#include <vector>

namespace loopsim::cli {

bool is_capable_terminal(int descriptor);
/// Whether stdout is a terminal, and NO_COLOR is not set.
bool wants_colour();
std::string painted(bool enabled, fmt::text_style style, std::string_view text);
/// Prints lines on stdout, those of a unified diff in their colours.
void print_with_diffs(bool in_colour, std::string_view text);

/// COLUMNS, or else the width of the terminal on stdout, or else 120.
std::size_t terminal_width();

struct Piece {
  std::string text;
  std::size_t width = 0;
};

/// Cuts printable text into lines of at most that many columns.
std::vector<Piece> wrapped(std::string_view text, std::size_t width);

}  // namespace loopsim::cli
