#pragma once

#include <memory>
#include <optional>

#include "sim/loop/node/loop_state.h"
#include "sim/loop/node/timer_lists.h"

namespace loopsim {

struct TimerOptions {
  bool repeats = false;
  bool ref = true;
  const char* address = nullptr;  ///< Where a keeper has the timer in memory, or had. It is only ever prefetched.
};

/// Holds the callbacks of timers itself, which is quicker and smaller than a Callback for each.
class TimerKeeper {
 public:
  virtual ~TimerKeeper() = default;
  /// Runs that timer and, unless one throws, each that `Timers::hand_over_next` gives. Entering JavaScript once for
  /// them all is much quicker than once for each.
  virtual Completion run_timers(TimerKey first) = 0;
  /// These are likely to run soon. It must do nothing that a program can see.
  virtual void fetch_timers(std::span<const TimerKey> keys) = 0;
};

/// setTimeout and setInterval. The id of a timer that has fired or was cleared is harmless.
class Timers {
 public:
  /// The kind that the state's profile asks for.
  static std::unique_ptr<Timers> create(LoopState& loop);
  virtual ~Timers() = default;

  /// The delay is from 1 to 2^31 - 1 ms.
  TimerId start(Delay delay, Callback callback, TimerOptions options = {});
  /// The only kind after `keep_by`.
  virtual TimerId start(Delay delay, TimerKey key, TimerOptions options = {});
  void keep_by(TimerKeeper& keeper) { keeper_ = &keeper; }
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
  virtual const std::optional<Event>& due() = 0;
  /// How far into its millisecond the next timer was started.
  Duration head_start();

  /// The timers phase: uv__run_timers.
  void run_phase();
  /// For a keeper whose timer has returned: goes on to the next of the same pass, or gives `no_key`.
  virtual TimerKey hand_over_next() { return no_key; }

 protected:
  explicit Timers(LoopState& loop) : loop_(loop), lists_(loop.timeline()) {}

  /// Puts a new or refreshed timer at the back of its list.
  virtual void enqueue(TimerId timer) = 0;
  virtual void after_unref(TimerId /*timer*/) {}
  /// What there is to know of a timer that has been cleared.
  struct Cleared {
    Delay delay;
    TimerListId list;
    bool ref = true;
  };
  virtual void after_clear(const Cleared& timer) = 0;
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

  void fetch_upcoming();
  /// Runs a timer whose task has begun.
  Completion call(TimerId timer);
  void release(TimerId timer);

  LoopState& loop_;
  TimerLists lists_;

 private:
  bool is_handle_due();
  [[gnu::cold, gnu::noinline]] void announce(const Timer& armed);

  TimerKeeper* keeper_ = nullptr;
  std::vector<Callback> callbacks_;  // By index, of the timers that no keeper has.
  std::size_t ref_count_ = 0;
};

std::unique_ptr<Timers> timers_on_one_handle(LoopState& loop);
std::unique_ptr<Timers> timers_on_a_handle_per_list(LoopState& loop);

}  // namespace loopsim
