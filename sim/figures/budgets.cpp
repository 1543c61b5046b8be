#include "sim/figures/budgets.h"

#include <fmt/format.h>

#include <array>

namespace loopsim {

std::span<const BudgetKind> budget_kinds() {
  static constexpr auto table = std::to_array<BudgetKind>({
      {"loopDelayMs", "loopDelayMs", true, "A budget for how long the loop is busy at a stretch."},
      {"poolWaitMs", "pool.waitMs", true, "A budget for how long a job waits for a pool thread."},
      {"clientLatencyMs", "clients.latencyMs", true, "A budget for how long an outside client waits for its answer."},
      {"inputDelayMs", "inputDelayMs", true, "In a browser: a budget for how long a user's input waits."},
      {"longTasks", "longTasks", false, "In a browser: at most this many tasks take over 50 ms."},
      {"droppedFrames", "droppedFrames", false, "In a browser: at most this many frames are missed."},
  });
  return table;
}

std::vector<std::string> broken_budgets(std::span<const Budget> budgets, const Readings& readings) {
  std::vector<std::string> messages;
  for (const auto& [key, reading, most] : budgets) {
    const std::optional<double> value = find_reading(readings, reading);
    if (!value) {
      messages.push_back(fmt::format("expect.{}: this run has no {} to hold to it", key, reading));
    } else if (*value > most) {
      messages.push_back(fmt::format("expect.{}: {} is {}, over the budget of {}", key, reading, *value, most));
    }
  }
  return messages;
}

}  // namespace loopsim
