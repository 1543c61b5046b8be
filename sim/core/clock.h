#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "sim/core/halt.h"
#include "sim/core/margins.h"
#include "sim/core/timeline.h"
#include "sim/core/world.h"

namespace loopsim {

/// One loop's clock. A virtual one moves only when it is told to. A real one moves by itself and ignores costs.
class Clock {
 public:
  explicit Clock(std::optional<Instant> until = {}, Chooser* chooser = nullptr, IoMode mode = IoMode::simulated);

  static constexpr Instant end_of_time = std::chrono::years(100);

  /// The clock of another loop, which begins now.
  [[nodiscard]] Clock branch(std::uint32_t loop);
  /// 0 for the main loop.
  [[nodiscard]] std::uint32_t loop() const { return loop_; }

  [[nodiscard]] bool is_real() const { return origin_.has_value(); }
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] Instant now() const { return is_real() ? real_now() : now_; }

  /// What simulating has taken so far, in about nanoseconds of real time. It is counted, so budgets fall alike
  /// anywhere.
  [[nodiscard]] std::uint64_t effort() const { return effort_; }
  void add_effort(std::uint64_t effort) { effort_ += effort; }

  /// Now, for when an order hangs on it.
  Moment mark() { return timeline_.is_open() ? mark_point() : Moment{now()}; }

  /// Now is no sooner than this on any machine. Unlike `mark`, it costs a search nothing.
  [[nodiscard]] Moment earliest() const {
    return timeline_.is_open() ? last_mark_ + (now_ - last_mark_.at - could_save_) : Moment{now()};
  }

  /// The time that the program gets to see. A search varies it.
  Instant show(Look look) {
    time_matters |= look != Look::idle_round && look != Look::stamp;
    return timeline_.chooser() != nullptr ? show_varied(look) : now();
  }
  Instant show(Moment moment);
  /// What to add to a statistic of times that the program gets to see.
  Duration stray_of_span();

  // Each of the rest throws Halt on passing the end of the run.

  void spend(const Cost& cost) {
    could_save_ += cost.typical - cost.least;
    could_lose_ += cost.most - cost.typical;
    advance(cost.typical);
  }
  /// Spends a time that is the same on every machine.
  void advance(Duration duration) { move_to(now_ + duration); }
  /// `advance`, except that a real clock waits.
  void block(Duration duration);

  /// The program has looked at a clock of that resolution. If it keeps looking, it is waiting for a time, and the wait
  /// is as long on any machine.
  void note_reading(Duration resolution) {
    if (timeline_.is_open()) follow_wait(resolution);
  }

  /// Waits for the moment, if it is still to come.
  void sleep_until(Moment moment);
  /// For when the timeline has decided that this time is past, though typically it is not.
  void catch_up(Instant time) {
    if (time > now_ && !is_real()) jump_to(time);
  }

  /// Decides whether the event has happened by now.
  bool has_reached(const Event& event) {
    if (!timeline_.has_happened(event, mark())) return false;
    catch_up(event.when.at);
    return true;
  }

  /// Comes before whatever shows how far the run has got, since on another machine its end may have come by then.
  void check_end() {
    if (timeline_.is_open()) decide_end();
  }

  /// A timer has been set for then.
  void expect(Instant due) { time_matters = time_matters || !margins_.note_due(due); }
  /// For the end of a plain run. If not, a search would find no other order.
  [[nodiscard]] bool may_have_raced(const World& world) const;

  /// The program has looked at a clock, or waited for more than ticks, immediates and the timers that are expected.
  bool time_matters = false;

 private:
  void move_to(Instant time) {
    if (is_real()) time = now();
    if (time > until_) [[unlikely]]
      return pass_end(time);
    now_ = std::max(time, now_);
  }
  void jump_to(Instant time);
  void pass_end(Instant time);
  void decide_end();
  [[nodiscard]] Moment latest() const { return last_mark_ + (now_ - last_mark_.at + could_lose_); }
  Instant show_varied(Look look);
  bool repeats_reading();
  [[noreturn]] void end_run() const;
  [[nodiscard, gnu::cold]] Instant real_now() const;
  Moment mark_point();
  void follow_wait(Duration resolution);

  Instant now_{};
  Instant until_;
  std::uint64_t effort_ = 0;
  std::uint32_t loop_ = 0;
  Timeline timeline_;
  std::optional<std::chrono::steady_clock::time_point> origin_;
  Moment last_mark_;
  bool has_just_woken_ = false;
  // Since the last mark, on the quickest and slowest machines.
  Duration could_save_{};
  Duration could_lose_{};

  /// An unbroken series of the program's readings, and how things stood at the first.
  struct Wait {
    int readings = 0;
    Instant start{};
    Duration could_save{};
    Duration could_lose{};
    Instant last{};
    Duration last_round{};
  } wait_;

  /// Readings at even distances, with nothing between them on which an order hangs.
  struct Series {
    int repeats = 0;
    PointId mark = 0;
    Instant last{};
    std::array<Duration, 2> gaps{};
  } series_;
  Instant shown_{};  ///< At the last look.
  Duration skew_{};  ///< Of that, from the typical time.
  Margins margins_;
  bool is_past_end_ = false;
};

}  // namespace loopsim
