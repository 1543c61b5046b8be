#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "sim/core/clock.h"

namespace loopsim::js {

/// Turns the steps that instrumented code counts into virtual time. The code subtracts from `fuel`, in memory that it
/// shares with us, and calls out only when that runs dry.
class StepMeter {
 public:
  /// `note_place` says whether it found a line of the program running.
  StepMeter(Clock& clock, const Costs& costs, std::uint64_t limit, std::function<bool()> note_place);

  std::int32_t* fuel() { return &fuel_; }

  /// Brings the clock up to date. Comes before anything that looks at it.
  void settle() {
    if (fuel_ != tank_) refuel();
  }

  /// What `settle` would add to the clock.
  [[nodiscard]] Duration unsettled() const { return cost_of(tank_ - fuel_).typical; }

  [[nodiscard]] std::uint64_t steps() const { return steps_; }
  /// Charges for work done in C++.
  void spend(std::uint64_t steps);
  /// Counts work towards the limit whose time the cost table has already charged.
  void count(std::uint64_t steps);
  /// Says what the reading is for.
  Look note_clock_read();

  /// A limit is near: has the next step that the program takes call `note_place`. Only the first call does anything.
  void seek_place();

  /// Has a long computation call `pace` about once a millisecond, so that other loops go on meanwhile.
  void keep_pace_by(std::function<void()> pace);

  /// A loop that only the clock can end is about to start.
  void begin_wait(bool does_work);
  /// The program uses the times that this loop reads, so a search is to vary one in each millisecond.
  void keep_readings() { next_kept_ = clock_.now(); }
  /// One round of it, which skips more time the longer the loop has waited, if it really did read the clock.
  void wait(std::int32_t steps);
  /// The next two readings set and test a deadline that nothing but such a loop uses.
  void begin_own_wait() { own_readings_ = 2; }

 private:
  static constexpr std::int32_t full_tank = 1 << 20;

  void refuel();
  [[gnu::noinline]] void look_for_place();
  /// Heeds the limit, a signal and the other loops.
  [[gnu::noinline]] void check();
  [[nodiscard, gnu::noinline]] Cost cost_of(std::uint64_t steps) const;

  Clock& clock_;
  const Costs& costs_;
  std::uint64_t limit_;
  // Short of these two, there is nothing to `check`.
  std::uint64_t near_limit_;
  Instant next_check_;
  std::uint64_t steps_ = 0;
  std::uint64_t other_steps_ = 0;
  /// A loop of callbacks spends the same again and again.
  struct {
    std::uint64_t steps = 0;
    bool was_warm = false;
    Cost cost{};
  } last_;
  bool has_read_clock_ = false;
  Look next_look_ = Look::reading;
  int own_readings_ = 0;
  std::int32_t fuel_ = full_tank;
  std::int32_t tank_ = full_tank;  ///< What `fuel_` would be with no step taken.
  std::function<bool()> note_place_;
  bool has_sought_ = false;
  int looks_left_ = 0;  ///< The tank stays empty while there are any.
  Instant wait_start_{};
  Instant next_kept_ = Instant::max();
  int skip_share_ = 1;
  std::function<void()> pace_;
};

}  // namespace loopsim::js
