#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/figures/figures.h"

namespace loopsim {

/// A figure that `expect` can limit. These rows drive the parser, the schema and the check.
struct BudgetKind {
  std::string_view key;     ///< In `expect`.
  std::string_view figure;  ///< In the readings.
  bool is_spread;           ///< Milliseconds with p50, p99 and max; otherwise a count.
  std::string_view meaning;
};

std::span<const BudgetKind> budget_kinds();

struct Budget {
  std::string key;      ///< Such as `poolWaitMs.p99`.
  std::string reading;  ///< Such as `pool.waitMs.p99`.
  double most = 0;
};

/// A message for each budget that the run went over.
std::vector<std::string> broken_budgets(std::span<const Budget> budgets, const Readings& readings);

}  // namespace loopsim
