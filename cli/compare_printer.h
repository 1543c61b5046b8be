#pragma once

#include <filesystem>
#include <vector>

#include "cli/terminal.h"
#include "sim/compare/trials.h"

namespace loopsim::cli {

/// Prints comparisons on stdout, and on stderr why a run could not be finished.
class ComparePrinter {
 public:
  explicit ComparePrinter(bool shows_figures) : shows_figures_(shows_figures) {}

  /// One file in full, whether or not its outputs differ.
  void show(const std::filesystem::path& file, const std::vector<compare::Trial>& trials);
  /// One file of many, and only if they do.
  void list(const std::filesystem::path& file, const std::vector<compare::Trial>& trials);
  void summarise() const;

  [[nodiscard]] bool found_difference() const { return different_ > 0; }
  /// The exit code of a run that could not be finished, or 0.
  [[nodiscard]] int failure() const { return failure_; }

 private:
  enum class Verdict : std::uint8_t { same, different, other_orders, unknown };

  Verdict judge(const std::filesystem::path& file, const std::vector<compare::Trial>& trials);
  void print_tables(const std::vector<compare::Trial>& trials, std::size_t most_rows) const;

  bool shows_figures_;
  bool colour_ = wants_colour();
  std::size_t width_ = terminal_width();
  std::size_t same_ = 0;
  std::size_t partly_searched_ = 0;  // Of the same.
  std::size_t different_ = 0;
  std::size_t unknown_ = 0;
  int failure_ = 0;
};

}  // namespace loopsim::cli
