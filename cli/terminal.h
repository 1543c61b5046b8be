#pragma once

#include <fmt/color.h>

#include <string>
#include <string_view>

namespace loopsim::cli {

bool is_capable_terminal(int descriptor);
/// Whether stdout is a terminal, and NO_COLOR is not set.
bool wants_colour();
std::string painted(bool enabled, fmt::text_style style, std::string_view text);

/// COLUMNS, or else the width of the terminal on stdout, or else 120.
std::size_t terminal_width();

}  // namespace loopsim::cli
