#include "sim/core/clock.h"

#include <utility>
#include "sim/core/interrupt.h"

namespace loopsim {
namespace {

constexpr Instant end_of_time = std::chrono::years(100);

}  // namespace

Clock::Clock(std::optional<Instant> until, Chooser* chooser, IoMode mode)
    : until_(until.value_or(end_of_time)), timeline_(chooser) {
  if (mode == IoMode::real) origin_ = std::chrono::steady_clock::now();
}

Clock Clock::branch(std::uint32_t loop) {
  mark();
  Clock other = *this;
  other.loop_ = loop;
  other.effort_ = 0;
  return other;
}

void Clock::block(Duration duration) {
  if (is_real()) interrupt::sleep_for(std::min(duration, until_ - now()));
  advance(duration);
}

void Clock::sleep_until(Moment moment) {
  last_mark_ = timeline_.later_of(mark(), moment);
  move_to(last_mark_.at);
  has_just_woken_ = true;
}

void Clock::catch_up(Instant time) {
  if (time <= now_ || is_real()) return;
  // The chooser already holds this time to be past, so to it the jump takes no time.
  could_save_ += time - now_;
  could_lose_ -= time - now_;
  move_to(time);
}

Moment Clock::mark_point() {
  wait_ = {};
  const Duration typical = now_ - last_mark_.at;
  const Cost spent{typical - std::exchange(could_save_, {}), typical, typical + std::exchange(could_lose_, {})};
  // A stall can come anywhere, but one straight after a sleep is part of the sleep.
  if (!has_just_woken_ || typical > Duration{}) last_mark_ = timeline_.after(last_mark_, spent);
  has_just_woken_ &= typical == Duration{};
  return last_mark_;
}

void Clock::follow_wait(Duration resolution) {
  constexpr int readings_of_a_wait = 12;
  constexpr Duration short_round = from_ms(0.1);
  constexpr int uneven = 4;
  const Duration round = now_ - wait_.last;
  const bool is_broken = wait_.readings > 1 && round > std::max(short_round, uneven * wait_.last_round);
  if (wait_.readings == 0 || is_broken) wait_ = {.start = now_, .could_save = could_save_, .could_lose = could_lose_};
  wait_.last = now_;
  wait_.last_round = round;
  if (++wait_.readings < readings_of_a_wait) return;
  could_save_ = wait_.could_save + std::min(resolution + round, now_ - wait_.start);
  could_lose_ = wait_.could_lose + round;
}

void Clock::end_run() const {
  throw until_ == end_of_time ? Halt::limit("the virtual clock passed 100 years; end the run sooner with --until")
                              : Halt::until();
}

}  // namespace loopsim
