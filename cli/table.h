#pragma once

#include <string>
#include <vector>

#include "sim/compare/rows.h"

namespace loopsim::cli {

/// Columns under their headings, with `*` before each row that differs.
class Table {
 public:
  Table(std::vector<std::string> headings, std::vector<compare::Row> rows);

  /// With no cell wrapped.
  [[nodiscard]] std::size_t full_width() const;
  /// Wraps the widest columns until it fits, or none can be narrower.
  void print(std::size_t width, bool colour) const;

 private:
  compare::Row heading_;
  std::vector<compare::Row> rows_;
  std::vector<std::size_t> widths_;
};

}  // namespace loopsim::cli
