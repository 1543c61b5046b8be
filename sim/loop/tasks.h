#pragma once

#include <functional>

#include "sim/core/clock.h"
#include "sim/core/limits.h"
#include "sim/core/trace.h"
#include "sim/figures/loop_figures.h"

namespace loopsim {

enum class Completion : std::uint8_t { returned, threw };

using Callback = std::move_only_function<Completion()>;

struct Task {
  TaskTag tag;
  Callback callback;
};

/// The one way in which any loop's callbacks run: numbered, charged for, limited and traced.
class Tasks {
 public:
  Tasks(Clock& clock, const Costs& costs, const Limits& limits, TraceSink* trace)
      : clock_(clock), costs_(costs), limit_(limits.callbacks), trace_(trace) {}

  Task schedule(TaskKind kind, Callback callback);
  /// Charges for a microtask that the host queues for itself.
  void count_microtask();

  /// Runs a task and nothing else.
  Completion run(Task& task);

  [[nodiscard]] std::uint64_t started() const { return started_; }

  /// The figures number the phases from `first`.
  void report_to(LoopFigures& figures, Phase first = Phase::outside) {
    figures_ = &figures;
    first_phase_ = first;
  }
  void enter(Phase phase) {
    phase_ = phase;
    if (figures_ != nullptr)
      figures_->enter(static_cast<std::size_t>(phase) - static_cast<std::size_t>(first_phase_), clock_.now());
  }
  /// The loop looks for new work, until the next `enter`.
  void idle() {
    if (figures_ != nullptr) figures_->idle(clock_.now());
  }
  void trace(TraceEvent::Kind kind, TaskTag task, std::string_view text = {}) {
    if (trace_ != nullptr) trace_->record({kind, clock_.now(), phase_, task, current_, text});
  }

 private:
  [[noreturn]] void stop_at_limit(std::string_view what) const;

  Clock& clock_;
  const Costs& costs_;
  std::uint64_t limit_;
  TraceSink* trace_;
  LoopFigures* figures_ = nullptr;
  Phase first_phase_ = Phase::outside;

  std::uint64_t scheduled_ = 0;
  std::uint64_t started_ = 0;
  TaskId current_ = TaskId::none;
  Phase phase_ = Phase::outside;
};

}  // namespace loopsim
