#include "cli/check_printer.h"

#include <fmt/color.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdio>
#include <ranges>
#include <utility>

#include "cli/terminal.h"
#include "sim/core/error.h"
#include "sim/core/text.h"

namespace loopsim::cli {
namespace {

using check::Verdict;
using Colour = fmt::terminal_color;

}  // namespace

CheckPrinter::CheckPrinter() : colour_(wants_colour()), shows_progress_(is_capable_terminal(STDERR_FILENO)) {}

void CheckPrinter::file_checked(const check::FileResult& result) {
  if (result.verdict() == Verdict::passed) return;
  clear_progress();
  if (result.verdict() == Verdict::updated) {
    fmt::println("{} {}", painted(colour_, fmt::fg(Colour::yellow), "updated"), result.file);
    for (const check::Problem& doubt : result.doubts) print_problem(doubt);
  } else {
    fmt::println("{} {}", painted(colour_, fmt::fg(Colour::red) | fmt::emphasis::bold, "FAIL"), result.file);
    for (const check::Problem& problem : result.problems) print_problem(problem);
    fmt::println("");
  }
  std::fflush(stdout);
}

void CheckPrinter::print_problem(const check::Problem& problem) const {
  fmt::println("  {}", problem.summary);
  print_with_diffs(colour_, problem.diff);
  if (!problem.error_output.empty()) fmt::println("  its stderr:");
  for (const std::string_view line : lines_of(problem.error_output)) {
    fmt::println("    {}", without_newline(line));
  }
}

void CheckPrinter::progress(std::size_t finished, std::size_t total) {
  const auto now = std::chrono::steady_clock::now();
  // Skipping a redraw could leave a stale count up during a slow file, so the last few are all drawn.
  const bool too_soon = now - progress_drawn_ < std::chrono::milliseconds(50) && total - finished > 100;
  if (!shows_progress_ || (progress_visible_ && too_soon)) return;
  fmt::print(stderr, "\rchecking {}/{}", finished, total);
  progress_visible_ = true;
  progress_drawn_ = now;
}

void CheckPrinter::clear_progress() {
  if (std::exchange(progress_visible_, false)) fmt::print(stderr, "\r{:40}\r", "");
}

void CheckPrinter::summarise(const check::Report& report) {
  clear_progress();
  for (const std::string& orphan : report.orphans) {
    fmt::println("{} {}", painted(colour_, fmt::fg(Colour::yellow), "orphaned golden"), orphan);
  }
  std::string summary =
      fmt::format("{} passed, {} failed", report.count(Verdict::passed), report.count(Verdict::failed));
  if (const std::size_t updated = report.count(Verdict::updated)) summary += fmt::format(", {} updated", updated);
  if (!report.orphans.empty()) summary += fmt::format(", {} orphaned", report.orphans.size());
  if (report.found == 0) summary = "nothing to check: no scenario or program was found";
  fmt::println("{}", painted(colour_, fmt::fg(report.passed() ? Colour::green : Colour::red), summary));
}

void CheckPrinter::announce_wait() const {
  fmt::println("{}", painted(colour_, fmt::emphasis::faint, "watching for changes; Ctrl-C stops"));
  if (std::fflush(stdout) != 0) throw InputError("cannot write the output");
}

void CheckPrinter::announce_changes(const std::set<std::string>& paths) const {
  constexpr std::size_t most_named = 3;
  std::string text = fmt::format("changed: {}", fmt::join(paths | std::views::take(most_named), ", "));
  if (paths.size() > most_named) text += fmt::format(" and {} more", paths.size() - most_named);
  fmt::println("\n{}", painted(colour_, fmt::emphasis::bold, text));
  std::fflush(stdout);
}

}  // namespace loopsim::cli
