#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <charconv>
#include <cstdlib>

#include "sim/core/text.h"

namespace loopsim::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// fmt pads by the width on a terminal, which is 2 for Chinese text and emoji.
std::size_t width_of_character(std::string_view character) {
  return character.size() > 1 && fmt::formatted_size("{:2}", character) == character.size() ? 2 : 1;
}

}  // namespace

bool is_capable_terminal(int descriptor) { return isatty(descriptor) != 0 && environment("TERM") != "dumb"; }

bool wants_colour() { return is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }

std::string painted(bool enabled, fmt::text_style style, std::string_view text) {
  return fmt::format(enabled ? style : fmt::text_style{}, "{}", text);
}

void print_with_diffs(bool in_colour, std::string_view text) {
  for (const std::string_view line : lines_of(text)) {
    fmt::text_style style;
    if (line.starts_with('-')) style = fmt::fg(fmt::terminal_color::red);
    if (line.starts_with('+')) style = fmt::fg(fmt::terminal_color::green);
    if (line.starts_with('@')) style = fmt::fg(fmt::terminal_color::cyan);
    fmt::println("{}", painted(in_colour, style, without_newline(line)));
  }
}

std::size_t terminal_width() {
  constexpr std::size_t in_a_file = 120;
  const std::string_view stated = environment("COLUMNS");
  std::size_t columns = 0;
  std::from_chars(stated.data(), stated.data() + stated.size(), columns);
  if (winsize size{}; columns == 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) columns = size.ws_col;
  return columns > 0 ? columns : in_a_file;
}

std::vector<Piece> wrapped(std::string_view text, std::size_t width) {
  std::vector<Piece> pieces(1);
  fmt::detail::for_each_codepoint(text, [&](std::uint32_t, fmt::string_view spelling) {
    const std::string_view character(spelling.data(), spelling.size());
    if (pieces.back().width + width_of_character(character) > width) pieces.emplace_back();
    pieces.back().text += character;
    pieces.back().width += width_of_character(character);
    return true;
  });
  return pieces;
}

}  // namespace loopsim::cli
