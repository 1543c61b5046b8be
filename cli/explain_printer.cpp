#include "cli/explain_printer.h"

#include <fmt/format.h>

#include <ranges>

#include "sim/core/text.h"

namespace loopsim::cli {
namespace {

using trace::ExplainedRow;

constexpr std::size_t page_width = 80;
constexpr std::size_t margin_width = 24;
constexpr std::size_t body_width = page_width - margin_width;
constexpr std::size_t longest_place = 24;

std::string safe(std::string_view text) {
  std::string shown;
  for (const char c : printable(text)) shown += c == '\t' ? "  " : c == '\n' ? "\\x0a" : std::string(1, c);
  return shown;
}

std::size_t width_of(std::string_view text) { return wrapped(text, std::string::npos).front().width; }

std::vector<Piece> wrapped_at_words(std::string_view text, std::size_t width) {
  std::vector<Piece> lines(1);
  for (const auto word : std::views::split(text, ' ')) {
    for (const Piece& piece : wrapped(std::string_view(word), width)) {
      if (lines.back().width > 0 && lines.back().width + 1 + piece.width > width) lines.emplace_back();
      Piece& line = lines.back();
      line = line.width == 0 ? piece : Piece{line.text + ' ' + piece.text, line.width + 1 + piece.width};
    }
  }
  return lines;
}

/// The end of a place says the most.
std::string shortened(std::string place) {
  if (width_of(place) <= longest_place) return place;
  while (width_of(place) >= longest_place) place.erase(0, wrapped(place, 2).front().text.size());
  return "…" + place;
}

}  // namespace

void ExplainPrinter::print(const ExplainedRow& row) {
  using enum ExplainedRow::Kind;
  if (!std::exchange(has_heading_, true)) {
    write(painted(colour_, fmt::emphasis::faint,
                  fmt::format("{:>8} {:>4} {:<10}{:<{}}{:>{}}", "ms", "turn", is_browser_ ? "source" : "phase",
                              "callback, │ its output", body_width / 2, "scheduled at", body_width / 2)));
  }
  const std::string text = safe(row.text);
  const auto print_as = [&](std::string_view lead, std::string_view indent, fmt::text_style style, auto wrap) {
    print_wrapped(wrap(text, body_width - width_of(lead)), margin_of(row), lead, indent, style);
  };
  switch (row.kind) {
    case callback: return print_callback(row);
    case output: return print_as("│ ", "┆ ", fmt::emphasis::bold, wrapped);
    case error_output: return print_as("║ ", "┆ ", fmt::fg(fmt::terminal_color::red), wrapped);
    case note: return print_as("! ", "  ", fmt::fg(fmt::terminal_color::yellow), wrapped_at_words);
    case aside: return print_as("", "", fmt::emphasis::faint, wrapped_at_words);
    case summary:
      write("");
      for (const Piece& line : wrapped_at_words(text, page_width)) write(line.text);
  }
}

void ExplainPrinter::print_callback(const ExplainedRow& row) {
  const std::string place = shortened(safe(row.place));
  const std::string_view lead = row.is_in_checkpoint ? "  " : "";
  const std::size_t room = body_width - lead.size() - width_of(place) - 1;
  std::vector<Piece> lines = wrapped_at_words(safe(row.text), room);
  lines.front().text += std::string(room - lines.front().width + 1, ' ') + place;
  print_wrapped(lines, margin_of(row), lead, lead, fmt::fg(fmt::terminal_color::cyan));
}

void ExplainPrinter::print_wrapped(const std::vector<Piece>& lines, std::string margin, std::string_view lead,
                                   std::string_view indent, fmt::text_style style) {
  for (const Piece& line : lines) {
    std::string body = std::string(std::exchange(lead, indent)) + line.text;
    body.erase(body.find_last_not_of(' ') + 1);
    write(painted(colour_, fmt::emphasis::faint, std::exchange(margin, std::string(margin_width, ' '))) +
          painted(colour_, style, body));
  }
}

// Large numbers give up their decimals, and then take room from the phase.
std::string ExplainPrinter::margin_of(const ExplainedRow& row) const {
  std::string margin;
  if (row.time) {
    const double ms = to_ms(*row.time);
    margin = fmt::format("{:8.{}f} {:4} {}", ms, ms < 1e5 ? 2 : 0, row.turn, row.phase);
  }
  margin.resize(margin_width - 1, ' ');
  return margin + ' ';
}

void ExplainPrinter::write(std::string line) { output_.write(Stream::out, line += '\n'); }

}  // namespace loopsim::cli
