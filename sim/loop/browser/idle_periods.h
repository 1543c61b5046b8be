#pragma once

#include "sim/loop/browser/frames.h"
#include "sim/loop/browser/timers.h"

namespace loopsim::browser {

/// https://w3c.github.io/requestidlecallback, as IdleHelper in Chromium's scheduler runs it.
class IdlePeriods {
 public:
  using Id = std::uint64_t;

  IdlePeriods(PageState state, Timers& timers, const Frames& frames)
      : state_(state), timers_(timers), frames_(frames) {}

  /// A timeout of zero is none.
  Id request(Callback callback, Duration timeout);
  void cancel(Id id);

  /// When the next callback would start, if no task came first.
  std::optional<Event> next_start();
  [[nodiscard]] bool empty() const { return requests_.empty(); }
  [[nodiscard]] bool was_ever_asked() const { return last_request_ > 0; }
  /// For once that time has come. Gives nothing if a timer is too near for a period to begin.
  std::optional<Task> take_next();
  /// For after an idle callback.
  void pause_if_done();
  /// A frame ends the period.
  void end_period();

  /// Of the running callback; none if its timeout has made it run.
  [[nodiscard]] std::optional<Moment> deadline() const { return running_deadline_; }

 private:
  struct Request {
    Task task;
    QueuedId timeout;
  };

  bool begin_period();
  void unsettle_period(Moment now, Instant last_deadline);
  [[nodiscard]] bool has_runnable() const;
  [[nodiscard]] bool follows_frame() const;

  PageState state_;
  Timers& timers_;
  const Frames& frames_;
  std::map<Id, Request> requests_;
  Id last_request_ = 0;
  /// Later requests wait for the next period.
  Id last_runnable_ = 0;
  std::optional<Moment> period_end_;
  /// No period begins sooner.
  std::optional<Moment> earliest_;
  /// What the period's callbacks are told. It may end sooner.
  Moment deadline_;
  bool began_on_beat_ = false;
  /// Since the last frame or pause.
  int periods_in_a_row_ = 0;
  std::optional<Moment> running_deadline_;
};

}  // namespace loopsim::browser
