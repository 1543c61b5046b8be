#pragma once

#include <deque>
#include <optional>

#include "sim/loop/tasks.h"

namespace loopsim {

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

/// Node's tasks, and the nextTick queue that is drained after them.
class Callbacks : public Tasks {
 public:
  Callbacks(LoopHost& host, Clock& clock, const Costs& costs, const Limits& limits, TraceSink* trace)
      : Tasks(clock, costs, limits, trace), host_(host) {}

  void next_tick(Callback callback) { ticks_.push_back(schedule(TaskKind::tick, std::move(callback))); }

  /// For after `run`, if the task threw, once the caller has tidied up.
  void handle_uncaught() { host_.handle_uncaught(); }

  /// Ticks, microtasks and rejections until none is left. After a throw the rest waits, and the caller handles it.
  Completion drain();
  /// `drain`, handling a throw.
  void checkpoint();
  /// Node's InternalCallbackScope: a task, then a checkpoint unless it threw.
  Completion run_with_checkpoint(Task task);
  /// Has the task that `run_with_checkpoint` is running go on after its checkpoint, before anything else runs.
  void continue_after_checkpoint(Task rest) { rest_ = std::move(rest); }

 private:
  LoopHost& host_;
  std::deque<Task> ticks_;
  std::optional<Task> rest_;
};

}  // namespace loopsim
