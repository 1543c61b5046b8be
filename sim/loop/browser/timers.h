#pragma once

#include <memory>

#include "sim/loop/browser/page_state.h"

namespace loopsim::browser {

/// setTimeout, setInterval, and whatever else posts a task with a delay.
class Timers {
  struct Timer;

 public:
  using Id = Slab<Timer>::Handle;

  explicit Timers(PageState state) : state_(state) {}

  /// https://html.spec.whatwg.org/#timer-initialisation-steps
  Id start(Duration timeout, Callback callback, bool repeats = false);
  void clear(Id id);

  /// Posts the task after its delay, which is never clamped.
  QueuedId post(QueuedTask task);

  /// For after each task and its checkpoint.
  void leave_task() { running_level_ = 0; }

 private:
  struct Timer {
    std::shared_ptr<Callback> callback;  // Shared with a call, during which it may be cleared.
    TaskTag tag;
    Duration timeout{};
    bool repeats = false;
    int nesting_level = 0;
    Moment due;
    QueuedId queued;
  };

  void arm(Id id, Moment start);
  Completion fire(Id id);
  Moment last_beat(const Timer& timer);
  Moment throttled(Moment due, int nesting_level);

  PageState state_;
  Slab<Timer> timers_;
  int running_level_ = 0;
  std::optional<Moment> first_wake_up_;
};

}  // namespace loopsim::browser
