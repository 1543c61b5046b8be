#pragma once

#include <memory>
#include <optional>

#include "sim/loop/loop_state.h"
#include "sim/loop/timer_lists.h"

namespace loopsim {

struct TimerOptions {
  bool repeats = false;
  bool ref = true;
};

/// setTimeout and setInterval. The id of a timer that has fired or was cleared is harmless.
class Timers {
 public:
  /// The kind that the state's profile asks for.
  static std::unique_ptr<Timers> create(LoopState& loop);
  virtual ~Timers() = default;

  /// The delay is from 1 to 2^31 - 1 ms.
  TimerId start(Delay delay, Callback callback, TimerOptions options = {});
  void refresh(TimerId timer);
  void clear(TimerId timer);
  /// Clears a timer of that delay which has already fired.
  virtual void clear_ended(Delay /*delay*/) {}
  void set_ref(TimerId timer, bool ref);

  [[nodiscard]] Instant start_of(TimerId timer) const {
    return lists_.timers.has(timer) ? lists_.timers[timer].start().at : Instant{};
  }
  [[nodiscard]] std::size_t ref_count() const { return ref_count_; }

  /// When libuv next wants to run timers.
  virtual std::optional<Event> due() = 0;
  /// How far into its millisecond the next timer was started.
  Duration head_start();

  /// The timers phase: uv__run_timers.
  void run_phase();

 protected:
  explicit Timers(LoopState& loop) : loop_(loop), lists_(loop.timeline()) {}

  /// Puts a new or refreshed timer at the back of its list.
  virtual void enqueue(TimerId timer) = 0;
  virtual void after_unref(TimerId /*timer*/) {}
  /// The timer is as it was before it was cleared, apart from its callback.
  virtual void after_clear(const Timer& timer) = 0;
  /// The callback of the libuv timer that is due.
  virtual void on_due() = 0;

  /// A timer's start: the loop's whole milliseconds, and the time that they were read from.
  struct Reading {
    Moment whole;
    Instant exact;
  };
  Reading read_clock();
  void set_start(TimerId timer, Reading start);

  /// Decides whether that time has come by `now`.
  bool has_come(const Event& due, Moment now);
  /// Whether a search need not ask `has_come`: were the timer not due yet, the loop would only sleep until it was.
  bool comes_next_anyway(const Event& due, Moment now);
  /// For such a timer that typically is due: leaves it open that the loop had to sleep for it.
  void allow_for_sleep(Moment due);

  Completion run(TimerId timer);
  Timer release(TimerId timer);

  LoopState& loop_;
  TimerLists lists_;

 private:
  bool is_handle_due();

  std::size_t ref_count_ = 0;
};

std::unique_ptr<Timers> timers_on_one_handle(LoopState& loop);
std::unique_ptr<Timers> timers_on_a_handle_per_list(LoopState& loop);

}  // namespace loopsim
