#pragma once

#include "cli/terminal.h"
#include "sim/trace/explanation.h"

namespace loopsim::cli {

/// Lays the rows of `run --explain` out in 80 columns, on stdout.
class ExplainPrinter {
 public:
  ExplainPrinter(Output& output, bool is_browser) : output_(output), is_browser_(is_browser) {}

  void print(const trace::ExplainedRow& row);

 private:
  void print_callback(const trace::ExplainedRow& row);
  /// `lead` goes before the first line, and `indent` before the others.
  void print_wrapped(const std::vector<Piece>& lines, std::string margin, std::string_view lead,
                     std::string_view indent, fmt::text_style style);
  [[nodiscard]] std::string margin_of(const trace::ExplainedRow& row) const;
  void write(std::string line);

  Output& output_;
  bool is_browser_;
  bool colour_ = wants_colour();
  bool has_heading_ = false;
};

}  // namespace loopsim::cli
