#pragma once

#include <deque>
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

/// What the loop needs from the language that runs on it. Any of these may throw Halt.
class LoopHost {
 public:
  enum class Rejections : std::uint8_t { none, reported, listener_threw };

  virtual ~LoopHost() = default;
  virtual void run_microtasks() = 0;
  /// Reports promises that were handled late, then those that are still unhandled.
  virtual Rejections report_rejections() = 0;
  /// Deals with what the last callback threw. It returns only if the program goes on.
  virtual void handle_uncaught() = 0;
};

/// The one way in which callbacks run, and the nextTick queue that is drained after them.
class Callbacks {
 public:
  Callbacks(LoopHost& host, Clock& clock, const Costs& costs, const Limits& limits, TraceSink* trace)
      : host_(host), clock_(clock), costs_(costs), limit_(limits.callbacks), trace_(trace) {}

  Task schedule(TaskKind kind, Callback callback);
  void next_tick(Callback callback) { ticks_.push_back(schedule(TaskKind::tick, std::move(callback))); }
  /// Charges for a microtask that the host queues for itself.
  void count_microtask();

  /// Runs a task and nothing else. If it threw, the caller tidies up and then calls `handle_uncaught`.
  Completion run(Task& task);
  void handle_uncaught() { host_.handle_uncaught(); }

  /// Ticks, microtasks and rejections until none is left. After a throw the rest waits, and the caller handles it.
  Completion drain();
  /// `drain`, handling a throw.
  void checkpoint();
  /// Node's InternalCallbackScope: a task, then a checkpoint unless it threw.
  Completion run_with_checkpoint(Task task);

  void report_to(LoopFigures& figures) { figures_ = &figures; }
  void enter(Phase phase) {
    phase_ = phase;
    if (figures_ != nullptr) figures_->enter(static_cast<std::size_t>(phase), clock_.now());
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

  LoopHost& host_;
  Clock& clock_;
  const Costs& costs_;
  std::uint64_t limit_;
  TraceSink* trace_;
  LoopFigures* figures_ = nullptr;

  std::deque<Task> ticks_;
  std::uint64_t scheduled_ = 0;
  std::uint64_t started_ = 0;
  TaskId current_ = TaskId::none;
  Phase phase_ = Phase::outside;
};

}  // namespace loopsim
