#pragma once

#include <functional>
#include <memory>

#include "sim/core/clock.h"
#include "sim/core/limits.h"
#include "sim/core/trace.h"
#include "sim/figures/loop_figures.h"

namespace loopsim {

class JobLog;

enum class Completion : std::uint8_t { returned, threw };

using Callback = std::move_only_function<Completion()>;

struct Task {
  TaskTag tag;
  Callback callback;
};

/// What a trace is told of a task that is scheduled. See TraceEvent.
struct Waits {
  std::optional<Queue> queue{};  ///< Unset: the usual one for its kind.
  std::optional<Instant> due{};
  std::string_view note{};
  TaskId cause = TaskId::none;  ///< Unset: what is running.
};

std::string timer_label(bool repeats, double ms);

/// The one way in which any loop's callbacks run: numbered, charged for, limited and traced.
class Tasks {
 public:
  Tasks(Clock& clock, const Costs& costs, const Limits& limits, TraceSink* trace)
      : clock_(clock), costs_(costs), limit_(limits.callbacks), trace_(trace) {}

  Task schedule(TaskKind kind, Callback callback, const Waits& waits = {}) {
    Task task = make(kind, std::move(callback));
    announce(task.tag, waits);
    return task;
  }
  /// The two halves of `schedule`, for a task whose time is not yet known, or that waits more than once.
  Task make(TaskKind kind, Callback callback) { return {make_tag(kind), std::move(callback)}; }
  TaskTag make_tag(TaskKind kind);
  void announce(TaskTag task, const Waits& waits = {}) {
    if (is_traced()) trace_scheduling(task, waits);
  }
  /// For a trace: something that is open, until it is `cancelled`. The tag is unset if there is no trace.
  TaskTag open_handle(std::string_view note, TaskId cause = TaskId::none);
  /// Charges for a microtask that the host queues for itself.
  void count_microtask();

  /// Runs a task and nothing else.
  Completion run(Task& task) { return run(task.tag, task.callback); }
  Completion run(TaskTag task, auto&& callback) {
    begin(task);
    const Completion completion = callback();
    end(task);
    return completion;
  }
  /// The two ends of `run`.
  void begin(TaskTag task);
  void end(TaskTag task) { trace(TraceEvent::Kind::finished, task); }

  [[nodiscard]] std::uint64_t started() const { return started_; }

  /// Called a little before the limit on callbacks is reached, and until it is.
  std::function<void()> on_nearing_limit;

  /// The figures number the phases from `first`.
  void report_to(LoopFigures& figures, Phase first = Phase::outside) {
    figures_ = &figures;
    first_phase_ = first;
  }
  void enter(Phase phase) {
    phase_ = phase;
    if (is_traced()) trace_phase();
    if (figures_ != nullptr)
      figures_->enter(static_cast<std::size_t>(phase) - static_cast<std::size_t>(first_phase_), clock_.now());
  }
  /// The loop looks for new work, until the next `enter`.
  void idle() {
    if (figures_ != nullptr) figures_->idle(clock_.now());
  }

  [[nodiscard]] bool is_traced() const { return trace_ != nullptr; }
  void trace(TraceEvent::Kind kind, TaskTag task = {}, std::string_view text = {}) {
    if (is_traced()) trace({.kind = kind, .task = task, .text = text});
  }
  void trace_ref(TaskTag task, bool ref) { trace(ref ? TraceEvent::Kind::ref : TraceEvent::Kind::unref, task); }
  /// Fills in the phase and turn, and the time and cause unless they are given. Only if `is_traced`.
  [[gnu::cold, gnu::noinline]] void trace(TraceEvent event, std::optional<Instant> time = {});
  /// Calls `wait`, which returns by the deadline.
  void sleep(const std::optional<Event>& deadline, auto wait) {
    if (is_traced()) trace({.kind = TraceEvent::Kind::sleep, .due = deadline.transform(time_of)});
    wait();
    trace(TraceEvent::Kind::wake);
  }
  /// For a pool job. Null if there is no trace.
  std::shared_ptr<JobLog> job_log();

 private:
  static Instant time_of(const Event& event) { return event.when.at; }
  [[gnu::cold, gnu::noinline]] void trace_scheduling(TaskTag task, const Waits& waits);
  [[gnu::cold, gnu::noinline]] void trace_phase();
  [[gnu::cold, gnu::noinline]] void approach_limit(std::string_view what) const;
  [[noreturn, gnu::noinline]] void stop_at_limit(std::string_view what) const;

  Clock& clock_;
  const Costs& costs_;
  std::uint64_t limit_;
  std::uint64_t near_limit_ = limit_ - std::min<std::uint64_t>(limit_ / 2, 1000);
  TraceSink* trace_;
  LoopFigures* figures_ = nullptr;
  Phase first_phase_ = Phase::outside;

  std::uint64_t scheduled_ = std::uint64_t{clock_.loop()} << loop_id_shift;  // So that ids differ between loops.
  std::uint64_t started_ = 0;
  std::uint64_t turn_ = 0;
  std::uint64_t handles_ = 0;
  std::shared_ptr<JobLog> job_log_;
  TaskId current_ = TaskId::none;
  Phase phase_ = Phase::outside;
};

}  // namespace loopsim
